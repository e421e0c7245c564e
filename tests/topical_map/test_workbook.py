import pytest
import xlsxwriter

from estate.topical_map import load_map

CLEAN = """id,cluster,title,address,queries
wip,flow,WIP: limits,/Flow/Größe_1/,wip limit; kanban wip
007,teams,No,/teams,
"""


@pytest.fixture
def sheet(tmp_path):
    def write(text):
        (tmp_path / "map.csv").write_text(text, "utf-8")
        return tmp_path / "map.csv"

    return write


def files(folder):
    return {path: path.read_bytes() for path in folder.iterdir()}


def test_importing_twice_changes_nothing(folder, command, sheet):
    assert command("import", sheet(CLEAN))["added"] == ["wip", "007"]
    wip, before = load_map(folder).topics["wip"], files(folder)
    assert (wip.title, wip.address) == ("WIP: limits", "/Flow/Größe_1/")
    assert wip.queries == ("wip limit", "kanban wip")
    assert command("import", sheet(CLEAN))["unchanged"] == ["wip", "007"]
    assert files(folder) == before


def test_a_workbook_is_read_as_its_owner_typed_it(folder, command, tmp_path):
    sheets = {
        "Read me": [["Ask before changing an address."]],
        "Team design": [
            ["Our map"],
            [],
            ["Page Title", "URL ", "KEYWORDS", "Parent", "Core/Outer", "Headings", "Old URLs"],
            ["Size", "https://example.com/Gr%C3%B6%C3%9Fe/", "a\nb; A", "pay ", "Outer"],
        ],
        "Money": [
            ["Topic", "Path", "Sections", "Former addresses"],
            ["Pay", "pay/", "Estate tax; Bands {#B} How wide?", "www.example.com/old; /older"],
        ],
    }
    with xlsxwriter.Workbook(tmp_path / "map.xlsx") as workbook:
        for name, rows in sheets.items():
            worksheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                worksheet.write_row(number, 0, row)
    command("import", tmp_path / "map.xlsx")
    size, pay = (load_map(folder).topics[name] for name in ("size", "pay"))
    assert (size.cluster, size.address, size.queries) == ("team-design", "/Größe/", ("a", "b"))
    assert (size.parent, size.ring) == ("pay", "outer")
    assert (pay.address, pay.former_addresses) == ("/pay/", ("/old", "/older"))
    assert [section.anchor for section in pay.sections] == ["section-estate-tax", "B"]
    assert command("import", tmp_path / "map.xlsx")["unchanged"] == ["size", "pay"]


def test_an_update_keeps_comments_anchors_and_what_the_row_leaves_out(cluster, command, sheet):
    path = cluster(
        "flow",
        """
        - id: wip  # Since the first deck.
          title: WIP
          address: /wip/
          queries: [wip]
          sections:
            - {anchor: why, heading: Purpose}
        """,
    )
    before = path.read_text()
    rows = "cluster,title,url,queries,sections\nAll about flow,Limits,/wip/,WIP;cap,Purpose"
    assert command("import", sheet(rows))["updated"] == ["wip"]
    assert path.read_text() == before.replace("WIP", "Limits").replace("[wip]", "[wip, cap]")


def test_a_cluster_is_one_however_it_is_spelt(folder, command, sheet):
    rows = "cluster,title,url\nCafé life,A,/a\nCAFE\u0301  LIFE,B,/b\ncafé-life,C,/c"
    command("import", sheet(rows))
    assert list(load_map(folder).clusters) == ["café-life"]


def test_every_bad_row_is_reported_and_nothing_is_written(folder, command, sheet):
    before = files(folder)
    rows = [
        "id,cluster,title,address,ring",
        "a,c,A,/a/,",
        "a,c,Again,/again/,",
        "b,,B,/b/,",
        "c,c,,/c/,",
        "d,c,D,,",
        "e,c,E,/e/,inner",
        "f,c,F,https://example.com/?p=1,",
        "g,c,G,/g/,core,stray",
        "h,c,H,/h/,",
        "i,c,I,/h,",
    ]
    *report, _ = command("import", sheet("\n".join(rows)), status=2).splitlines()
    assert [int(line.split("map.csv:")[1].split(":")[0]) for line in report] == [*range(3, 12)]
    assert files(folder) == before


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no column is headed title or address"),
        ("Top queries,Clicks\nwip,3", "no column is headed title or address"),
        ("id,title\na,A", "no column is headed address"),
        ("cluster,title,address\nC++,A,/a/\nC#,B,/b/", "would take the id of another"),
        ("title,address", "no topics below"),
        ("title,address\nA,/a/", "--cluster"),
        ("id,cluster,title,address\nwip,teams,W,/w/", 'is in cluster "flow"'),
        ("cluster,title,address\nflow,WIP,/elsewhere/", "at another address"),
    ],
)
def test_a_file_that_cannot_be_taken_says_why(command, sheet, text, message):
    command("import", sheet(CLEAN))
    assert message in command("import", sheet(text), status=2)
