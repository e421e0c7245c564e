import gzip
import json
from urllib.parse import unquote

import pytest
import xlsxwriter
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from estate.cli import main
from estate.domain.errors import InputError
from estate.domain.releases import Rule
from estate.redirects.flatten import flatten
from estate.redirects.table import RedirectTable, Row, read_table

RULES = {"/ä b/": Rule("/ä b/", "/n%C3%A9w/#part"), "/gone/": Rule("/gone/", "", 410)}


@pytest.fixture
def read(tmp_path):
    def read(text, live=None, base_url=""):
        (tmp_path / "table").write_text(text)
        return flatten(read_table(tmp_path / "table", base_url), live)

    return read


def problems(flat):
    return [(notice.row.line, notice.problem) for notice in flat.notices]


@pytest.mark.parametrize(
    "text",
    [
        "from,to,status\n/ä b/,/néw/#part,301\n/gone/,,410\n",
        "Our moves\n\nOld URL;New URL;Type\n/%C3%A4%20b/;/n%C3%A9w/#part;Permanent\n/gone/;;Gone\n",
        "# from\tto\n/ä b/\t/néw/#part\n/gone/\t\t410\n",
        "/ä b/,/néw/#part\n/gone/,410\n",
        "/ä%20b/ -> /néw/#part\n/gone/ -> 410\n",
        "From,To\nhttps://www.example.org/ä b/,http://example.org/néw/#part\nexample.org/gone/,410",
        "# Netlify\n/%C3%A4%20b/   /néw/#part  301!\n\n/gone/ /404.html 410 # for good\n",
        'Redirect 301 "/ä b/" /néw/#part\nRedirect gone /gone/\n',
        "source,target,regex,code,type,hits,title,status\n/ä b/,/néw/#part,0,301,url,404,,active\n"
        "/gone/,,0,410,error,0,,active\n/off/,/on/,0,301,url,0,,disabled\n",
        '"Origin","Target","Type","Format"\n"ä b/","néw/#part",301,plain\ngone/,,410,plain\n',
        "id,source,matching,destination,type,category,status,ignore\n"
        "1,ä b/,exact,/néw/#part,301,,active,\n2,gone/,exact,,410,,active,\n",
        '{"redirects": [{"url": "/ä b/", "action_code": 301, "action_data": {"url": "/néw/#part"}},'
        '{"url": "/gone/", "action_code": 410, "action_data": null}]}',
    ],
)
def test_every_layout_gives_the_same_rules(read, text):
    flat = read(text)
    assert (flat.rules, flat.notices) == (RULES, [])


def test_a_workbook_is_read_past_its_other_sheets(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "moves.xlsx") as book:
        book.add_worksheet().write_row(0, 0, ["Agreed with the client"])
        sheet = book.add_worksheet()
        rows = [
            ["Redirect from", "Redirect to", "Code"],
            ["/ä b/", "/néw/#part"],
            ["/gone/", "", 410],
        ]
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    assert flatten(read_table(tmp_path / "moves.xlsx")).rules == RULES


def test_a_gzipped_table_is_read_as_it_is(tmp_path):
    (tmp_path / "moves.gz").write_bytes(gzip.compress("/ä b/,/néw/#part\n/gone/,410\n".encode()))
    assert flatten(read_table(tmp_path / "moves.gz")).rules == RULES


def test_odd_characters_in_a_name_are_not_patterns(read):
    names = [
        "/css/--*",
        "/why?",
        "/Array#splice",
        "/::before",
        "/:hover",
        "/f(x)",
        "/100%",
        "/a\ufeff",
    ]
    assert list(read("".join(f"{name}\t/new\n" for name in names)).rules) == names


def test_what_no_exact_rule_can_say_is_named_and_the_rest_is_kept(read):
    lines = ["/blog/* /news/:splat", "/u/:id /people/:id", "/?p=1 /a/", "/a/#b /c/", "/x /y 200"]
    flat = read("\n".join([*lines, "/shop id=1 /one", "/fr /en 302 Language=en", "/last /rule"]))
    assert problems(flat) == [(line, "unsupported") for line in range(1, 8)]
    assert list(flat.rules) == ["/last"]


def test_all_unreadable_rows_are_reported_together(read):
    with pytest.raises(InputError) as raised:
        read("from,to,code\n/a/,,\n,/b/,\n/c/,mailto:x@y.org,\n/d/,/e/,soon\n/%FF/,/f/,\n/g,TBD")
    assert [fault.line for fault in raised.value.faults] == [2, 3, 4, 5, 6, 7]


def test_only_the_named_site_is_the_table_s_own(read):
    text = "https://a.org/1,https://b.org/1\nhttps://b.org/2,https://a.org/2\n"
    with pytest.raises(InputError, match="--base-url"):
        read(text)
    flat = read(text, base_url="https://www.a.org")
    assert (flat.rules["/1"].location, problems(flat)) == ("https://b.org/1", [(2, "unsupported")])


def test_a_chain_ends_where_a_browser_would(read):
    flat = read("/a,/b?x=1#one\n/b,/c\n/c/,/d,302\n/e,/f\n/f,410\n/g,/g/\n/h,/g/\n")
    assert flat.rules["/a"] == Rule("/a", "/d?x=1#one", 302)
    assert flat.rules["/e"] == Rule("/e", "", 410)
    assert problems(flat) == [(1, "chain"), (2, "chain"), (4, "chain")]
    assert not flat.held


def test_duplicates_and_loops_are_named_by_line(read):
    flat = read("/a,/1\n/a,/2\n/b,/c\n/c,/b\n/d,/b\n/e,/e\n/a,/2\n")
    assert flat.rules == {"/a": Rule("/a", "/2")}
    assert [notice.row.line for notice in flat.held] == [1, 3, 4, 5, 6]
    assert str(flat.notices[0]).endswith("table:1: duplicate: /a: gives way to line 7")
    assert read("/a /1\n/a /2\n").rules["/a"].location == "/1"


def test_a_page_that_came_back_is_known_by_the_dates_or_by_the_live_pages(read):
    rows = ["2024-02-01,/b/,/a/", "2024-01-01,/a/,/b/", "2023-01-01,/c/,/d/"]
    dated = read("\n".join(["date,from,to", *rows]))
    listed = read("\n".join(["note,from,to", *rows]), live={"/a/"})
    assert dated.rules == listed.rules
    assert problems(listed) == [(3, "live source"), (4, "dead end")]


@given(st.lists(st.tuples(*[st.sampled_from(["/a", "/a/", "/b", "/b/", "/c", "/d/"])] * 2)))
def test_every_row_has_a_rule_of_one_hop_or_a_notice(pairs):
    rows = [Row("table", line, *pair, Rule(*pair)) for line, pair in enumerate(pairs, 1)]
    flat = flatten(RedirectTable(rows, frozenset(), first_wins=False))
    assert not {unquote(rule.location) for rule in flat.rules.values()} & flat.rules.keys()
    assert {*flat.rows.values(), *(notice.row for notice in flat.notices)} == {*rows}


def test_an_export_leaves_out_and_names_what_the_host_would_misread(tmp_path):
    (tmp_path / "table").write_text("from,to\n/data-*,/a/\n/b/,/c/\n/c/,/d/\n")
    (tmp_path / "sitemap").write_text("<urlset><loc>https://a.org/a/</loc></urlset>")
    command = ["redirects", "export", str(tmp_path / "table"), "--host", "netlify"]
    result = CliRunner().invoke(main, command)
    assert (result.exit_code, result.stdout) == (1, "/b /d/ 301!\n/c /d/ 301!\n")
    assert "table:2: unsupported: /data-*" in result.stderr
    result = CliRunner().invoke(main, [*command, "--json", "--live", str(tmp_path / "sitemap")])
    notices = json.loads(result.stdout)["notices"]
    assert [it["line"] for it in notices if it["problem"] == "dead end"] == [3, 4]
