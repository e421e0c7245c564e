import pytest
from hypothesis import given
from hypothesis import strategies as st

from estate.domain.articles import Revision
from estate.markup import fixes
from estate.markup.claims import find_claims
from estate.markup.differences import word_diff
from estate.markup.reading import read
from estate.markup.working_copy import Reference, WorkingCopy, dump, parse

ONE, TWO, NEW = (Reference("a.md", None, words) for words in ("One.", "Two.", "New words."))

EVERYTHING = """\
First *one*.[^1] Second `[^1]` one.[^1][^2] Third has none.

## A heading {#a}

- An item.[^2] And more.[^2]
  1. Nested.[^1]
- Last item.

> Quoted words.[^1]

| Name | Size |
|---|---|
| Small | 1[^2] |
| Large | **9** |

```
code[^1]
```

The end.[^1]
"""


def copy_of(body, description="About.[^2]"):
    return WorkingCopy("Title", description, body, {"1": ONE, "2": TWO})


def claims_of(copy):
    copy = parse(dump(copy), "copy.md")
    return find_claims(Revision("t", *copy[:3]), ["Title"])


def fixed(body, words, fix, *arguments, **options):
    copy = copy_of(body)
    claim = next(claim for claim in claims_of(copy) if words in claim.text)
    return fix(copy, claim, *arguments, **options)


def said(copy):
    return [(claim.text, claim.markers) for claim in claims_of(copy)]


@pytest.mark.parametrize("number", range(len(claims_of(copy_of(EVERYTHING)))))
def test_a_fix_changes_its_claim_and_no_other(number):
    copy = copy_of(EVERYTHING)
    claim, before = claims_of(copy)[number], said(copy)
    field = getattr(copy, claim.field)
    runs = read(field).runs

    def with_it(*replacement):
        return [*before[:number], *replacement, *before[number + 1 :]]

    assert said(fixes.own(copy, claim)) == with_it((claim.text, ("own",)))
    assert said(fixes.cite(copy, claim, NEW)) == with_it((claim.text, ("3",)))
    same = fixes.wording(field, runs, claim.start, claim.end)
    assert said(fixes.rewrite(copy, claim, same)) == before
    assert said(fixes.remove(copy, claim)) == with_it()
    if fixes.is_quotable(runs, claim):
        quoted = fixes.quote(copy, claim, NEW, "New words.", as_prose=False)
        words = "New words." if claim.field == "body" else "“New words.”"
        assert said(quoted) == with_it((words, ("3",)))


def test_each_rewritten_sentence_keeps_the_citation_unless_it_brings_its_own():
    copy = fixed("Old.[^1] Kept.[^1]\n", "Old", fixes.rewrite, "New. Newer.[^2] Newest.")
    assert copy.body == "New.[^1] Newer.[^2] Newest.[^1] Kept.[^1]\n"


def test_another_s_words_become_a_block_quote_and_the_owner_s_stay_prose():
    body, words = "A.[^1] Wrong.[^1] C.[^1]\n", "Use *this* <b>."
    quoted = fixed(body, "Wrong", fixes.quote, ONE, words, as_prose=False)
    assert quoted.body == "A.[^1]\n\n> Use \\*this\\* \\<b>.[^1]\n\nC.[^1]\n"
    prose = fixed(body, "Wrong", fixes.quote, ONE, "Right. Quite right.", as_prose=True)
    assert prose.body == "A.[^1] Right.[^1] Quite right.[^1] C.[^1]\n"


def test_a_new_citation_never_takes_the_label_of_a_marker_that_leads_nowhere():
    copy = fixed("Wrong.[^1] Loose.[^3]\n", "Wrong", fixes.cite, NEW)
    assert (copy.body, copy.references) == ("Wrong.[^4] Loose.[^3]\n", {"2": TWO, "4": NEW})


def test_removing_a_sentence_leaves_no_empty_item_or_paragraph():
    body = "Lead.[^1]\n\nGone.[^1]\n\n- Kept.[^1]\n- Dropped.[^1]\n- Last.[^1]\n"
    assert fixed(body, "Gone", fixes.remove).body == body.replace("Gone.[^1]\n\n", "")
    assert fixed(body, "Dropped", fixes.remove).body == body.replace("- Dropped.[^1]\n", "")
    nested = "1. Gone.[^1]\n\n    Kept.[^1]\n"
    assert fixed(nested, "Gone", fixes.remove).body == "1. Kept.[^1]\n"


paragraphs = st.lists(st.text("ab .,é水", min_size=1, max_size=12), max_size=5)


@given(paragraphs, paragraphs)
def test_a_word_diff_holds_all_of_both_texts(old, new):
    pieces = [piece for paragraph in word_diff(old, new) for piece in paragraph]
    for texts, other in ((old, "added"), (new, "removed")):
        shown = "".join(text for kind, text in pieces if kind != other)
        assert shown.replace("\n", "") == "".join(texts)


def test_a_word_diff_marks_only_the_words_that_changed():
    [_, changed] = word_diff(["Same.", "It takes two days."], ["Same.", "It takes ten days."])
    assert [p for p in changed if p.kind != "same"] == [("removed", "two"), ("added", "ten")]
