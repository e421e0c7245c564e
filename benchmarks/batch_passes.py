"""The pass rate per article, attempt by attempt, of stand-ins for a model's drafts.

python -m benchmarks.batch_passes

A script serves batch_drafts.yaml, citing the nearest passage. On a fresh attempt it does as the
prompt says: a refused sentence gives way to the passage's own, and the rest stay.
"""

import tempfile
from pathlib import Path

import yaml
from rapidfuzz.fuzz import token_set_ratio

from estate.domain.articles import Drafted
from estate.markup.escaping import escape
from estate.markup.sentences import sentences
from estate.pipeline.running import run
from tests.models.author import asked, hire, written
from tests.models.scripted import ScriptedServer
from tests.owner import Owner

DRAFTS = yaml.safe_load(Path(__file__).with_name("batch_drafts.yaml").read_text())


def cited(sentence, given):
    passages = [p for p in given["passages"] if p["id"] in given["draw_on"]]
    originals = [(p["text"][a:b], p) for p in passages for a, b in sentences(p["text"])]
    original, passage = max(originals, key=lambda each: token_set_ratio(sentence, each[0]))
    if any(each["sentence"] == sentence for each in given.get("refused", ())):
        sentence = original
    quoted = sentence == original and not passage["ours"]
    return f"{'> ' * quoted}{escape(sentence)}[^{passage['id']}]"


def main():
    with tempfile.TemporaryDirectory() as folder, ScriptedServer() as server:
        owner = Owner(Path(folder))
        owner("init")
        topics = {topic.title: name for name, topic in owner.estate.map.topics.items()}

        def script(call):
            _, given = asked(call)
            part = given["write_part"]
            said = [cited(s, given) for s in DRAFTS[topics[given["article"]["title"]]][part]]
            return written("\n\n".join(dict.fromkeys(said)), "" if part else said[0])

        server.script = script
        hire(owner.root, server, {"draft": "writer"})
        held = run(owner.estate, DRAFTS).held
        with owner.estate.ledger.transaction() as tx:
            drafts = [entry.event for entry in tx.history(Drafted)]
    refused = {f.sentence: f.message for d in drafts if d.attempt == 1 for f in d.findings}
    for sentence, reason in refused.items():
        print(f"refused: {sentence} ({reason})")
    for topic, findings in held.items():
        print(f"held: {topic}: {findings[0]}")
    parts = [part for draft in DRAFTS.values() for part in draft.values()]
    claims = sum(map(len, parts))
    print(f"{claims - len(refused)} of {claims} sentences pass at first")
    for attempt in (1, 2, 3):
        passed = sum(not draft.findings and draft.attempt <= attempt for draft in drafts)
        print(f"{passed} of {len(DRAFTS)} articles pass by attempt {attempt}")
    print(f"{len(server.calls)} calls, of which {len(parts)} were first attempts")


if __name__ == "__main__":
    main()
