import os
import subprocess
import sys

import pytest

from estate.domain.verdicts import Evidence, Question
from estate.verify import check

PDF = "Results\nStaﬀ found the workﬂow eﬃcient in 14 depart-\nments. Nobody left."


def verdict(claim, *sources, **more):
    return check([Question(claim, sources, **more)])[0]


def test_a_quotation_matches_through_a_pdfs_typography():
    found = verdict("Staff found the workflow efficient in 14 departments", PDF, quotation=True)
    assert (found.supported, found.score, found.model) == (True, 1, "")
    assert found.evidence == (Evidence(0, 8, PDF.index(". Nobody")),)


@pytest.mark.parametrize(
    ("quote", "reason"),
    [
        ("Staff found the workflow efficient in 41 departments", '"41" where the source has "14"'),
        ("Staff found the new workflow efficient in 14 departments", 'adds "new"'),
        ("Staff found the workflow in 14 departments", 'leaves out "efficient"'),
        ("Managers were delighted by it all", "no passage like this"),
    ],
)
def test_a_misquotation_is_told_what_differs(quote, reason):
    found = verdict(quote, PDF, quotation=True)
    assert not found.supported
    assert reason in found.reason


@pytest.mark.parametrize(
    "source",
    [
        "Ferries run. Tides turn twice a day. Gulls cry.",
        "# The sea\nTides turn twice a day.",
        "Facts:\n\n- Gulls cry\n- Tides turn twice a day.",
        "Some say Tides turn twice a day. Yes. Tides turn\ntwice a day.",
    ],
)
def test_a_whole_sentence_passes_without_the_model(source):
    found = verdict("Tides turn twice a day.", "Another source.", source)
    assert (found.supported, found.model, found.evidence[0].source) == (True, "", 1)


@pytest.mark.parametrize(
    "source",
    [
        "It is a myth that Vitamin C cures colds.",
        "Nobody has shown that\nVitamin C cures colds.",
        "Myth:\nVitamin C cures colds.",
        "Vitamin C cures colds only in advertisements.",
        "Vitamin C cures colds if the maker is to be believed.",
    ],
)
def test_part_of_a_sentence_gets_no_free_pass(source):
    assert not verdict("Vitamin C cures colds", source).supported


def test_exact_match_works_in_any_language():
    source = "Wasser kocht bei 100 Grad. Eis schmilzt bei null."
    assert verdict("Eis schmilzt bei null.", source, language="de").supported
    assert verdict("“Eis schmilzt bei null.”", source, language="de").supported
    assert verdict("kocht bei 100 Grad", source, language="de", quotation=True).supported


@pytest.mark.parametrize(("claim", "source"), [("", "Text."), ("...", "..."), ("Text.", " \n")])
def test_nothing_is_supported_by_or_as_nothing(claim, source):
    assert not verdict(claim, source).supported


def test_exact_matches_load_no_model_and_no_heavy_library(tmp_path):
    code = """
import sys
from estate.domain.verdicts import Question
from estate.verify import check
verdicts = check([Question("It is.", ("It is.",)), Question("It was", ("It is.",), True)])
print([v.supported for v in verdicts], {"numpy", "openvino", "huggingface_hub"} & set(sys.modules))
"""
    environment = {**os.environ, "ESTATE_MODELS": str(tmp_path)}
    said = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert said == "[True, False] set()\n"
