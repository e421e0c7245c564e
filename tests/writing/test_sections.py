from hypothesis import given
from hypothesis import strategies as st

from estate.markup.working_copy import Reference, WorkingCopy
from estate.writing.sections import labels, splice, texts

ORDER = ["", "a", "b", "c"]
CITING = st.dictionaries(
    st.sampled_from(ORDER), st.lists(st.integers(1, 4), min_size=1), min_size=1
)


def article(source, citing):
    """Each sentence names the passage that it cites."""
    blocks = [
        f"## H {{#{at}}}\n\n" * bool(at) + " ".join(f"{source}{n}[^{n}]" for n in citing[at])
        for at in ORDER
        if at in citing
    ]
    cited = {str(n): Reference(source, None, f"{source}{n}") for ns in citing.values() for n in ns}
    return WorkingCopy("Title", "", "\n\n".join(blocks) + "\n", cited)


@given(CITING, CITING)
def test_a_splice_changes_only_its_parts_and_every_marker_keeps_its_passage(before, fresh):
    old = article("old", before)
    new = splice(old, article("new", fresh), fresh, ORDER)
    parts = texts(new.body)
    assert list(parts) == [at for at in ORDER if at in {"", *before, *fresh}]
    for at, text in parts.items():
        assert text.startswith("new") if at in fresh else text == texts(old.body)[at]
        for sentence in text.split():
            words, label = sentence.removesuffix("]").split("[^")
            assert new.references[label].quote == words
    assert new.references.keys() == labels(new.body)
