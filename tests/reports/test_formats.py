import csv
import io
import json

import pytest

from estate.pipeline.reports import REPORTS

from ..owner import Owner
from .estates import HOSTILE


@pytest.fixture(scope="module")
def empty(tmp_path_factory):
    owner = Owner(tmp_path_factory.mktemp("empty") / "estate")
    owner("init", "--empty")
    return owner


@pytest.mark.parametrize("name", REPORTS)
def test_every_format_holds_the_same_rows_and_nothing_is_recorded(served, name, tmp_path):
    entries = served.entries()
    report = served.json("report", name, "--out", tmp_path / "report.csv")
    expected = next(iter(report["tables"].values()))
    rows = list(csv.DictReader(io.StringIO((tmp_path / "report.csv").read_text("utf-8-sig"))))
    assert [list(row) for row in rows] == [list(row) for row in expected] != []
    first = next(iter(expected[0].values()))
    assert next(iter(rows[0].values())) == first
    assert first in served("report", name).stdout
    assert served.entries() == entries


@pytest.mark.parametrize("name", REPORTS)
def test_an_empty_estate_is_told_what_to_run(empty, name, tmp_path):
    report = empty.json("report", name, "--out", tmp_path / "report.html")
    assert "`estate " in report["lead"]
    assert "<code>estate " in (tmp_path / "report.html").read_text()


def test_a_spreadsheet_runs_no_query_as_a_formula(served):
    options = "report", "gaps", "--table", "queries_with_no_page", "--format"
    assert [f"'{HOSTILE}", "50"] in [
        row[:2] for row in csv.reader(served(*options, "csv").stdout.splitlines())
    ]
    assert HOSTILE in [row["query"] for row in json.loads(served(*options, "json").stdout)]


def test_a_mistake_in_the_options_names_the_choices(served, tmp_path):
    assert "orphans" in served("report", "map", "--table", "orphan", status=2).stderr
    assert ".html" in served("report", "map", "--out", tmp_path / "map.pdf", status=2).stderr
    assert "--from" in served("report", "entities", "--column", "x", status=2).stderr
