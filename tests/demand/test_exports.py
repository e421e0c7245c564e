import json
from datetime import date

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from estate.cli import main
from estate.demand import numbers
from estate.demand.exports import read_export
from estate.domain.demand import Figures
from estate.domain.errors import InputError

from ..files.test_tables import workbook, zipped

CONSOLE = "Top queries,Clicks,Impressions,CTR,Position\n"
POLISH = "Kliknięcia,Wyświetlenia,CTR,Pozycja\n"


@pytest.fixture
def read(tmp_path):
    def read(content, encoding="utf-8"):
        path = tmp_path / "export"
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return read_export(path, "export")

    return read


def test_queries_stay_text_and_absent_figures_are_null_without_an_estate(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text(f'{CONSOLE}007,1,50,2%,3.5\nnull,0,0,0%,0\n"a\u200b \nb",,,,\n=cmd,1,1,1,1')
    result = CliRunner().invoke(main, ["demand", "read", str(path), "--json"])
    names = ("query", "impressions", "clicks", "volume", "ctr", "position")
    assert [tuple(row[name] for name in names) for row in json.loads(result.stdout)] == [
        ("007", 50, 1, None, 0.02, 3.5),
        ("null", 0, 0, None, 0, None),
        ("a b", None, None, None, None, None),
        ("=cmd", 1, 1, None, 1, 1),
    ]


def test_search_console_is_read_in_a_language_whose_headings_are_unknown(read):
    export = read(
        zipped(
            {
                "Kraje.csv": f"Kraj,{POLISH}Polska,9,90,10%,2",
                "Strony.csv": f"Strony,{POLISH}https://example.org/,9,90,10%,2",
                "Wykres.csv": f"Data,{POLISH}2026-03-01,4,40,10%,2\n2026-03-31,5,50,10%,2",
                "Zapytania.csv": f"Najczęstsze zapytania,{POLISH}dżdżownice,3,60,5%,4.5",
            }
        )
    )
    assert export.figures == [Figures("dżdżownice", 60, 3, position=4.5)]
    assert export.period == (date(2026, 3, 1), date(2026, 3, 31))


def test_a_file_resaved_in_germany_keeps_its_figures(read):
    text = "Häufigste Suchanfragen;Klicks;Impressionen;CTR;Position\ngröße;1.005;11.711;8,58%;15,6"
    assert read(text, "cp1252").figures == [Figures("größe", 11711, 1005, position=15.6)]


@pytest.mark.parametrize("names", ["Top queries,Clicks,Impressions,CTR,Position", "ک,ا,ب,پ,ت"])
def test_a_comparison_counts_its_first_period(read, names):
    first, *metrics = names.split(",")
    header = ",".join([first, *(f"{when} {each}" for each in metrics for when in ("May", "April"))])
    [row] = read(f"{header}\nworms,5,1,100,40,5%,2.5%,3,9").figures
    assert row == Figures("worms", 100, 5, position=3, previous_impressions=40)


def test_keyword_planner_gives_ranges_buckets_and_unknowns(read):
    top = 'Keyword Stats\n"April 1, 2025 - March 31, 2026"\nKeyword\tAvg. monthly searches'
    ranged = read(f'{top}\tMin search volume\tMax search volume\na\tN/A\t"1,000"\t10K', "utf-16")
    assert ranged.figures == [Figures("a", volume=1000, volume_high=10_000, estimated=True)]
    assert read(f"{top}\na\t500\nb\t\n").figures == [
        Figures("a", volume=500, estimated=True),
        Figures("b"),
    ]


def test_a_repeated_keyword_keeps_one_volume_and_its_best_page(read):
    rows = [
        ["Keyword", "Position", "Global volume", "Search Volume", "URL", "Keyword Intents"],
        ["worm bin", 30, 9000, 700, "/old", "commercial, informational"],
        ["Worm Bin", 4, 9000, 700, "/new", ""],
        ["Total", "", 18000, 1400],
    ]
    export = read(workbook(Notes=[["Exported on Monday"]], Positions=rows))
    best = Figures("worm bin", volume=700, position=4, url="/new", intent="commercial")
    assert export.figures == [best]
    assert [page.url for page in export.pages] == ["/old", "/new"]


def test_a_table_typed_with_spaces_is_not_taken_for_a_list(read):
    assert read("keyword, volume\nworms, 100").figures == [Figures("worms", volume=100)]


def test_impressions_add_up_over_days_but_not_over_a_repeated_row(read):
    text = "Date,Query,Impressions\n2026-01-01,a,5\n2026-01-02,a,7\n2026-01-02,a,7\n"
    assert read(text).figures == [Figures("a", 12)]


def test_a_plain_list_is_one_query_a_line_whatever_its_punctuation(read):
    text = 'List\nQuery\nmulch, or manure\n\n"worm bin" uk\n12" pot\n"a, b",\n#1\nMulch,  or manure'
    queries = [each.query for each in read(text).figures]
    assert queries == ["mulch, or manure", '"worm bin" uk', '12" pot', "a, b", "#1"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"Strony,{POLISH}https://example.org/,9,90,10%,2", "holds pages, not queries"),
        (f"Kraj,{POLISH}Polska,9,90,10%,2", "holds countries or devices"),
        ("https://example.org/a\nhttps://example.org/b", "holds pages"),
        ("name,email\nA,a@example.org", "has no column of queries"),
        ("Keyword,Volume\n,5", "column of queries is empty"),
        ("<!doctype html>\n<title>Sign in</title>", "a web page"),
        ("\n \n", "holds no queries"),
        ("a" * 3000, "export:1: this is too long"),
        ("Keyword,Volume\na,lots\nb,1\nc,d,5", 'export:2: "lots" .*\nexport:4: .* more cells'),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_file_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


@given(st.integers(0, 10**11), st.sampled_from(["", ",", ".", " ", "\u202f", "'"]))
def test_a_count_is_the_same_however_its_thousands_are_marked(number, mark):
    assert numbers.count(f"{number:,}".replace(",", mark)) == number


@pytest.mark.parametrize(
    ("cell", "ends"),
    [
        ("1K – 10K", (1000, 10_000)),
        ("0-10", (0, 10)),
        ("<10", (0, 10)),
        ("1,5M", (1_500_000, None)),
        ("1,234.00", (1234, None)),
        ("5400.0", (5400, None)),
        ("—", (None, None)),
    ],
)
def test_a_volume_may_be_a_range_or_abbreviated(cell, ends):
    assert numbers.bounds(cell) == ends


@pytest.mark.parametrize("cell", ["-5", "2026-10-01", "10-Jan", "#REF!", "1e99"])
def test_a_damaged_volume_is_never_guessed(cell):
    with pytest.raises(ValueError, match="is not a"):
        numbers.bounds(cell)
