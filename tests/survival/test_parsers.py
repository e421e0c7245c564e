"""Damaged input gives a result or an error of ours. `benchmarks.fuzz` goes further."""

import random
from base64 import b64encode
from contextlib import suppress

import pytest

from estate.domain.errors import EstateError, InputError
from estate.redirects.page_facts import PageFacts

from ..signatures.test_ssh import wire
from .parsers import CONSOLE, damage, parsers, sheet, zipped

HEAD = b"---\ntitle: A\n---\n"
ZIP = zipped({"Queries.csv": CONSOLE})
NESTED = b'{"other": ' + b"[" * 100_000
COMPRESSED = wire(b"ecdsa-sha2-nistp256", b"nistp256", b"\x02" + bytes(32))

REFUSED = {
    "a zip that lost bytes": ("table", ZIP[:40] + ZIP[50:], "unpacked"),
    "a date out of range": ("table", sheet(b"-1e18", "yyyy-mm-dd"), "workbook"),
    "a nested claim": ("claims file", NESTED, "each line is one"),
    "a nested export": ("redirect table", NESTED, "Redirection plugin"),
    "a compressed point": ("ssh key", b"ecdsa-sha2-nistp256 " + b64encode(COMPRESSED), "neither"),
    # Each of these would take minutes if it were tried in every way.
    "a gap in a citation": ("working copy", HEAD + b"[^1]: a" + b" " * 300_000 + b"b", "one line"),
    "open quotations": ("working copy", HEAD + b"[^1]: a" + b' "a' * 300_000, "one line"),
}


@pytest.fixture
def read(tmp_path):
    def reading(name, data):
        (tmp_path / "input").write_bytes(data)
        return parsers()[name].read(tmp_path / "input")

    return reading


@pytest.mark.parametrize("name", parsers())
def test_damage_gives_a_result_or_an_error_of_ours(read, name):
    chance, samples = random.Random(name), parsers()[name].samples
    for sample in samples:
        read(name, sample)
    for _ in range(100):
        with suppress(EstateError):
            read(name, damage(chance, chance.choice(samples)))


@pytest.mark.parametrize(("name", "data", "message"), REFUSED.values(), ids=REFUSED)
def test_what_fuzzing_found_is_refused_by_name(read, name, data, message):
    with pytest.raises(InputError, match=message):
        read(name, data)


def test_a_page_is_read_past_markup_that_browsers_pass_over():
    assert PageFacts(b'<![ if x]><![other <p> \0 <h2 id="caf\xc3\xa9">').anchors == {"café"}
