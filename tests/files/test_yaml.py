import pytest

from estate.domain.errors import InputError
from estate.files.yaml import Schema, YamlFile


class Item(Schema):
    name: str
    size: int = 0


class Listing(Schema):
    items: tuple[Item, ...] = ()


def load(text):
    return YamlFile(text, "a.yaml").validate(Listing)


def test_text_stays_as_typed():
    listing = load("items: [{name: no}, {name: 007, size: 007}, {name: 2027-01-04, size: }]")
    assert [(i.name, i.size) for i in listing.items] == [("no", 0), ("007", 7), ("2027-01-04", 0)]


def test_every_fault_is_reported_on_its_line():
    with pytest.raises(InputError) as error:
        load("items:\n  - nmae: a\n  - name: b\n    size: big\n    name: c\n")
    assert [fault.line for fault in error.value.faults] == [2, 2, 4, 5]
    assert 'did you mean "name"?' in str(error.value)
    assert "already given on line 3" in str(error.value)


@pytest.mark.parametrize("text", ["items: a: b", "items: [&a [x], *a]", "\0", "just words"])
def test_what_is_not_a_listing_is_refused_plainly(text):
    with pytest.raises(InputError, match=r"^a\.yaml"):
        load(text)
