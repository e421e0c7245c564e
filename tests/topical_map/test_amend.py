import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from estate.files.yaml import YamlFile
from estate.topical_map.amend import amend, render

LAYOUTS = [
    "topics:\n  - id: é  # kept\n    title: T\n    queries:\n      - q\n\n# end\n",
    "topics:\n- id: é  # kept\n  queries: [q, ]\n  title: >\n    T\n\n    U\n\nid: c\n",
    "topics:\n    -   id: é\n        title:\n        queries:   # kept\n        - q",
    "topics: [{id: é, title: 'T', queries: [q]}]  # kept",
    "topics:\n  - id: é  # kept\n    queries: [q]\n    title: |\n      T",
]
texts = st.text(min_size=1, max_size=8) | st.text("a :#,[]{}?'\"-&*\n\x85", min_size=1, max_size=5)


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(text=texts.filter(lambda text: text == text.strip() and text != "q"))
def test_any_text_is_added_to_any_layout_as_it_was_given(layout, text):
    old = {"id": "é", "title": text, "queries": ["q", text], "entities": [text]}
    new = {"id": "new", "sections": [{"anchor": "a", "heading": text}]}
    patch = {"topics": [old, new]}
    amended = amend(layout, patch)
    assert YamlFile(amended, "").data["topics"] == [old, new]
    assert "# kept" in amended
    assert amend(amended, patch) == amended
    assert YamlFile(render(patch), "").data == patch


@pytest.mark.parametrize("empty", ["", "topics:", "topics: []  # none\n", "topics: # none\n"])
def test_a_first_topic_is_added_however_none_was_spelt(empty):
    amended = amend(f"id: c\n{empty}", {"topics": [{"id": "a"}]})
    assert YamlFile(amended, "").data == {"id": "c", "topics": [{"id": "a"}]}
