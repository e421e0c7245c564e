"""A script for `ScriptedServer` that outlines, writes and judges as a careful model would."""

import json

import yaml

from estate.markup.escaping import escape
from estate.markup.sentences import sentences

BUDGET = {"article": 5, "night": 50, "month": 50, "calls": 1000, "concurrency": 4}


def asked(call):
    """The stage that a call is for, and all that it was given."""
    given = {}
    for piece in call.prompt.split("\n\n"):
        given |= json.loads(piece)
    stages = {"write_part": "draft", "written": "judge", "passages": "outline"}
    return next((stage for key, stage in stages.items() if key in given), "propose"), given


def careful(call, restate=str):
    stage, given = asked(call)
    if stage == "judge":
        return json.dumps({"findings": []})
    passages = {passage["id"]: passage for passage in given["passages"]}
    if stage == "outline":
        ids = [int(label) for label, passage in passages.items() if passage["ours"]]
        anchors = [part["anchor"] for part in given["article"]["parts"]]
        parts = [{"anchor": a, "passages": [ids[i % len(ids)]]} for i, a in enumerate(anchors)]
        return json.dumps({"parts": parts})
    said = [
        f"{escape(restate(p['text'][start:end]))}[^{p['id']}]"
        if p["ours"]
        else f"> {escape(p['text'][start:end])}[^{p['id']}]"
        for p in map(passages.get, given["draw_on"])
        for start, end in sentences(p["text"])[:2]
    ]
    return written("\n\n".join(said), "" if given["write_part"] else said[0].removeprefix("> "))


def written(text, description=""):
    return json.dumps({"text": text, "description": description})


def hire(root, server, stages=None, budget=None, **models):
    """Make Claude's protocol the writer, and OpenAI's the judge."""
    settings = {
        "queue": 1000,
        "models": {"writer": server.model("anthropic"), "judge": server.model("openai")} | models,
        "stages": {"draft": "writer", "judge": "judge"} if stages is None else stages,
        "budget": BUDGET | (budget or {}),
    }
    (root / "pipeline/estate.yaml").write_text(yaml.dump(settings, sort_keys=False))
