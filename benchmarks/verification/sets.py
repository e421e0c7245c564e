"""The claims that the verifier is measured on, as rows for `estate verify --claims`."""

import json
import random
import re
from pathlib import Path
from zlib import crc32

from corruptions import corrupt

PARTS = ("tuning", "held out")
SENTENCE = re.compile(
    r"(?:^|(?<=[a-z]{3}\. ))[A-Z][a-z ][^.!?\n|]{40,220}[a-z]{3}\.(?= [A-Z]|$)", re.MULTILINE
)


def labelled(path):
    return [json.loads(line) for line in Path(path).read_text("utf-8").split("\n") if line]


def _row(group, claim, source, supported):
    return {"set": group, "claim": claim, "source_text": source, "supported": supported}


def _paraphrases(part):
    text = Path(__file__).with_name("paraphrases.txt").read_text("utf-8")
    for passage in text.strip().split("\n\n")[1:][PARTS.index(part) :: 2]:
        pairs = [line.split(" => ") for line in passage.split("\n")]
        source = " ".join(sentence for sentence, _ in pairs)
        yield from ((paraphrase, source) for _, paraphrase in pairs)


def made(claims, part):
    """Sentences of half the labelled claims' sources, copied and corrupted, and paraphrases."""
    half = PARTS.index(part)
    draw = f"{part} sample"
    sources = sorted({row["source_text"] for row in claims})
    originals = [
        (sentence, source)
        for source in sources
        if crc32(source.encode()) % 2 == half
        for sentence in SENTENCE.findall(source)[:12]
    ]
    paraphrases = list(_paraphrases(part))
    return [
        *(_row("verbatim", *pair, True) for pair in random.Random(draw).sample(originals, 500)),
        *(_row("paraphrase", *pair, True) for pair in paraphrases),
        *(
            _row(f"corrupted: {kind}", *pair, False)
            for kind, *pair in corrupt(originals, 140, draw)
        ),
        *(
            _row("corrupted paraphrase", *pair, False)
            for _, *pair in corrupt(paraphrases, 25, draw)
        ),
    ]


def is_baseless(row):
    """Refuted, irrelevant or wholly unsupported, where most unsupported claims are partly so."""
    return row.get("label") in ("refute", "irrelevant", "not_supported")


def rates(rows, accepted):
    """Percentages for the labelled claims, given whether each was accepted."""

    def share(belongs):
        among = [passed for row, passed in zip(rows, accepted, strict=True) if belongs(row)]
        return 100 * sum(among) / len(among) if among else float("nan")

    true, false = share(lambda row: row["supported"]), share(lambda row: not row["supported"])
    return (
        f"balanced accuracy {(true + 100 - false) / 2:.1f}; accepted: supported {true:.1f}, "
        f"unsupported {false:.1f}, baseless {share(is_baseless):.1f}"
    )


def write(rows, path):
    """Only the three fields that a user would give."""
    lines = (
        json.dumps({"id": number, "claim": row["claim"], "source_text": row["source_text"]})
        for number, row in enumerate(rows)
    )
    path.write_text("\n".join(lines))
