import pytest
from msgspec.structs import replace

from estate.domain.articles import SentBack
from estate.domain.signatures import Enrolled, Key, RevisionSigned
from estate.pipeline import editing
from estate.pipeline.copies import read_copy
from estate.signatures import ssh

from ..owner import make_key


def signatures(owner):
    return [row["topic"] for row in owner.json("ledger", "sql", "FROM signatures")]


def test_signing_shows_the_text_and_its_address(staffed):
    shown = staffed.sign("queues").stdout
    assert staffed.article("queues").read_text() in shown
    assert "/flow/queues/" in shown
    assert "queues" not in staffed.json("status")["queued"]


@pytest.mark.parametrize("typed", ["", "n\n", "yikes\n"])
def test_only_a_yes_signs(staffed, typed):
    staffed("sign", "queues", "--key", staffed.key, typed=typed, status=1)
    assert signatures(staffed) == []


def test_a_held_article_cannot_be_signed(staffed):
    with staffed.article("queues").open("a") as file:
        file.write("\nQueues cure colds.\n")
    assert "Queues cure colds." in staffed.sign("queues", status=1).stderr
    assert signatures(staffed) == []


def test_each_later_key_is_signed_in_by_an_earlier_one(staffed, tmp_path):
    first, second = staffed.key, make_key(tmp_path / "second")
    add = "editor", "add", "Second", "--key", f"{second}.pub"
    staffed.key = second
    staffed.sign("queues", status=2)
    staffed(*add, status=2)
    staffed(*add, "--signed-by", second, status=2)
    staffed(*add, "--signed-by", first)
    staffed.sign("queues")


def test_a_retired_key_signs_no_more_and_its_signatures_stand(staffed, tmp_path):
    staffed.sign("queues")
    second = make_key(tmp_path / "second")
    lost = staffed.json("editor", "list")[0]["key"]
    staffed("editor", "retire", lost, "--signed-by", staffed.key, status=2)
    staffed("editor", "add", "Second", "--key", f"{second}.pub", "--signed-by", staffed.key)
    staffed("editor", "retire", lost, "--signed-by", second)
    staffed.sign("batch-size", status=2)
    staffed("ledger", "verify")


def test_a_process_that_can_write_the_ledger_still_cannot_sign(staffed, tmp_path):
    staffed.sign("queues")
    forged = Key("Batch", "ssh", ssh.sign(make_key(tmp_path / "batch"), b"")[0])
    with staffed.estate.ledger.transaction() as tx:
        (real,) = tx.history(RevisionSigned)
        tx.append(Enrolled("Batch", forged), replace(real.event, revision="0" * 64))
    faults = staffed.json("ledger", "verify", status=1)["faults"]
    assert "not signed by an enrolled key" in faults[0]
    assert "does not match the signature of First Editor" in faults[1]


def test_an_address_belongs_to_one_topic_forever(staffed):
    staffed.sign("queues")
    staffed.edit("topical_map/flow.yaml", "address: /flow/queues/", "address: /flow/lines/")
    address = staffed.estate.map.topics["littles-law"].address
    staffed.edit("topical_map/flow.yaml", f"address: {address}", "address: /flow/queues")
    assert 'belongs to "queues"' in staffed.sign("littles-law", status=2).stderr


def test_dropping_a_signed_anchor_holds_the_revision(staffed):
    staffed.sign("queues")
    anchor = staffed.estate.map.topics["queues"].sections[-1].anchor
    staffed.edit("topical_map/flow.yaml", f"anchor: {anchor}", "anchor: renamed")
    staffed.edit("site/articles/queues.md", f"{{#{anchor}}}", "{#renamed}")
    assert f"#{anchor}: readers may link" in staffed.sign("queues", status=1).stderr


def test_a_module_is_traced_and_rechecked_with_its_page(staffed):
    for what in ("littles-law", "worked-example", "--frame"):
        staffed.sign(what)
    staffed("publish")
    [first, *_] = staffed.json("trace", "/flow/littles-law/#example-halved")["claims"]
    assert "cuts its work in progress to 10 items" in first["text"]
    staffed.edit("sources/notes/flow/arithmetic.md", "falls to 2 weeks", "falls to 3 weeks")
    drifted = staffed.json("sources", "recheck", status=1)["drifted"]
    assert {(d["topic"], d["address"]) for d in drifted} == {
        ("worked-example", "/flow/littles-law/")
    }


def test_a_signed_module_can_be_given_an_address(staffed):
    staffed.sign("worked-example")
    staffed.edit("topical_map/flow.yaml", "module: true", "address: /example/")
    for cluster in ("flow", "practice"):
        staffed.edit(f"topical_map/{cluster}.yaml", "modules: [worked-example]", "")
    assert "/example/" in staffed.sign("worked-example").stdout
    assert "signed  worked-example" in staffed("status").stdout


def test_a_signature_ends_a_request_for_a_new_draft(staffed):
    copy = read_copy(staffed.estate, "queues").digest
    editing.send_back(staffed.estate, SentBack("queues", copy=copy, note="Shorter."))
    staffed.edit("site/articles/queues.md", "\n## ", "\nWe see this often.[^own]\n\n## ")
    staffed.sign("queues")
    staffed.article("queues").unlink()
    staffed("run", "queues")
    assert "We see this often." in staffed.article("queues").read_text()


def test_a_topic_that_leaves_the_map_waits_for_nobody(staffed):
    tea = "  - {id: tea, title: Tea, address: /tea/}\n"
    staffed.edit("topical_map/flow.yaml", "topics:\n", f"topics:\n{tea}")
    staffed("run", "tea", status=1)
    staffed.edit("topical_map/flow.yaml", tea, "")
    staffed("run", "queues")
    assert staffed.json("status")["held"] == []
