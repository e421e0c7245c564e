import json
import tempfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from estate.cli import main

from ..servers import WEB_SERVERS, free_port, nginx
from .faults import FAULTS, PAGE, SURROUNDINGS, plant


def run(*arguments):
    return CliRunner().invoke(main, ["redirects", *map(str, arguments)], catch_exceptions=False)


def outcomes(table, url, *options):
    result = run("check", table, "--base-url", url, "--json", *options)
    found = {row["from"]: row["outcome"] for row in json.loads(result.stdout)}
    assert result.exit_code == (set(found.values()) != {"ok"})
    return found


@pytest.fixture
def check(tmp_path):
    def check(table, config, *options):
        (tmp_path / "table").write_text(table)
        (tmp_path / "rules").write_text(f"default_type text/html; {config}")
        with nginx(tmp_path, tmp_path / "rules") as web:
            return outcomes(tmp_path / "table", web.url, *options)

    return check


def test_every_fault_is_named(check):
    planted = {f"/{cause}/": plant(cause, f"/{cause}/", f"/{n}/") for n, cause in enumerate(FAULTS)}
    table = "".join(f"{source}\t{target}\n" for source, (target, _) in planted.items())
    config = SURROUNDINGS + "".join(config for _, config in planted.values())
    assert check(table, config) == {f"/{cause}/": it[0] for cause, it in FAULTS.items()}


@pytest.mark.parametrize("server", WEB_SERVERS)
def test_an_exported_table_raises_no_alarm(server):
    table = """from,to,status
        https://example.org/ä (b)/,https://example.org/New/#part,301
        /older,/ä (b)/,301
        /new/,/New/,301
        /away/,https://elsewhere.invalid/?a=1#b,301
        /for-now/,/New/?a=1,302
        /gone/,,410
        /status-404/,/404/,301
    """
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        for page, text in {"New": '<h2 id="part">', "404": "<title>404 Not Found</title>"}.items():
            (folder / "site" / page).mkdir(parents=True)
            (folder / "site" / page / "index.html").write_text(text)
        (folder / "table").write_text(table)
        (folder / "rules").write_text(run("export", folder / "table", "--host", server).stdout)
        with WEB_SERVERS[server](folder, folder / "rules", folder / "site") as web:
            found = outcomes(folder / "table", web.url, "--both-spellings")
    assert list(found.values()) == ["ok"] * 7


def test_the_other_slash_spelling_must_work_where_it_is_known_to(check):
    def rules(*sources):
        moved = "{ return 301 /new/$is_args$args; }"
        return f"location = /new/ {{ {PAGE} }}" + "".join(
            f"location = {s} {moved}" for s in sources
        )

    table = "/a/,/new/\n/b/,/new/\n/c/,/new/\n"
    exact = rules("/a/", "/b/", "/c/")
    assert set(check(table, exact).values()) == {"ok"}
    assert set(check(table, exact, "--both-spellings").values()) == {"missing"}
    mixed = rules("/a/", "/a", "/b/", "/c/") + "location = /b { return 301 /b/; }"
    assert check(table, mixed) == {"/a/": "ok", "/b/": "chain", "/c/": "missing"}


def test_the_page_that_any_address_gets_is_a_soft_404(check):
    config = f"""
        location ~ ^/old(/.*) {{ return 301 $1$is_args$args; }}
        location = /real {{ {PAGE} }}
        location / {{ return 200 "Try a search for $uri"; }}"""
    found = check("/old/real,/real\n/old/fake,/fake\n/forgotten,/real\n", config, "--quick")
    assert found == {"/old/real": "ok", "/old/fake": "soft 404", "/forgotten": "soft 404"}


def test_a_chain_or_loop_in_the_table_is_the_row_s_outcome(check):
    config = f"""location = /a {{ return 301 /b; }} location = /c {{ {PAGE} }}
        location = /b {{ return 301 /c$is_args$args; }}"""
    found = check("/a,/b\n/b,/c\n/x,/y\n/y,/x\n", config)
    assert found == {"/a": "chain", "/b": "ok", "/x": "loop", "/y": "loop"}


def test_a_site_that_is_down_or_misnamed_is_said_to_be(tmp_path):
    (tmp_path / "table").write_text("/a,/b\n")
    assert outcomes(tmp_path / "table", f"http://127.0.0.1:{free_port()}") == {"/a": "unreachable"}
    assert run("check", tmp_path / "table", "--base-url", "127.0.0.1").exit_code == 2
    (tmp_path / "rules").write_text("return 301 https://$http_host$request_uri;")
    with nginx(tmp_path, tmp_path / "rules") as web:
        assert (
            "--base-url https://" in run("check", tmp_path / "table", "--base-url", web.url).stderr
        )
