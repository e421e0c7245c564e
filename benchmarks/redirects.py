"""Real redirect tables, exported and checked by the commands themselves.

python -m benchmarks.redirects DATA [playbook] [planted] [nginx] [caddy] [apache]

DATA holds `redirects/` (MDN's table and live pages) and `estates/` (the playbook and its moves).
"""

import gzip
import json
import random
import re
import subprocess
import sys
import tarfile
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from html import escape
from itertools import cycle
from pathlib import Path

from tests.redirects.faults import FAULTS, SURROUNDINGS, plant
from tests.servers import WEB_SERVERS, nginx

PAGES = {
    "nginx": "try_files $uri/index.html =404;\n",
    "caddy": "try_files {path}/index.html\nfile_server {\ndisable_canonical_uris\n}\n",
    "apache": "RewriteCond %{DOCUMENT_ROOT}%{REQUEST_URI}/index.html -f\n"
    "RewriteRule [^/]$ %{REQUEST_URI}/index.html [PT]\n",
}
"""MDN's pages have no final slash."""


def estate(*arguments: object) -> str:
    command = [sys.executable, "-m", "estate", "redirects", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True).stdout


def unpacked(path: Path) -> list[str]:
    return gzip.decompress(path.read_bytes()).decode().rstrip("\n").split("\n")


def mdn(data: Path) -> tuple[dict[str, str], list[str]]:
    lines = unpacked(data / "redirects/mdn-de-redirects.tsv.gz")
    rules = dict(line.split("\t") for line in lines if line.startswith("/"))
    return rules, ["/de/", *unpacked(data / "redirects/mdn-de-live.txt.gz")]


def write_table(path: Path, rules: dict[str, str]) -> Path:
    path.write_text("".join(f"{source}\t{target}\n" for source, target in rules.items()))
    return path


def write_site(folder: Path, pages: Iterable[str], targets: Iterable[str] = ()) -> Path:
    """The data has no page bodies, so each page is its title and the anchors that lead to it."""
    anchors = defaultdict(str)
    for target in targets:
        address, _, anchor = target.partition("#")
        anchors[address] += f'<h2 id="{escape(anchor)}"></h2>' * bool(anchor)
    for address in pages:
        (page := folder / address.strip("/")).mkdir(parents=True, exist_ok=True)
        (page / "index.html").write_text(f"<title>{escape(page.name)}</title>{anchors[address]}")
    return folder


def check(table: Path, url: str) -> list[dict[str, str]]:
    return json.loads(estate("check", table, "--base-url", url, "--both-spellings", "--json"))


def playbook(data: Path, folder: Path) -> None:
    with tarfile.open(data / "estates/engineering-playbook.tar.gz") as archive:
        files = [name.partition("/docs")[2] for name in archive.getnames() if name.endswith(".md")]
    pages = [re.sub(r"(/README)?\.md$", "/", file) for file in files if file]
    live, table = folder / "live", folder / "moves"
    live.write_text("\n".join(pages))
    table.write_text("\n".join(unpacked(data / "estates/engineering-playbook-moves.tsv.gz")))
    exported = json.loads(estate("export", table, "--host", "nginx", "--live", live, "--json"))
    print("playbook, exported:", dict(Counter(each["problem"] for each in exported["notices"])))
    (folder / "rules").write_text(exported["rules"])
    with nginx(folder / "web", folder / "rules", write_site(folder / "playbook", pages)) as web:
        print("playbook, checked:", dict(Counter(row["outcome"] for row in check(table, web.url))))


def planted(data: Path, folder: Path) -> None:
    rules, _ = mdn(data)
    causes = dict(zip(random.Random(0).sample(sorted(rules), 200), cycle(FAULTS)))
    sound = write_table(folder / "sound", {s: t for s, t in rules.items() if s not in causes})
    config = estate("export", sound, "--host", "nginx") + PAGES["nginx"] + SURROUNDINGS
    for number, (source, cause) in enumerate(causes.items()):
        rules[source], block = plant(cause, source, f"/planted/{number}")
        config += block
    (folder / "rules").write_text(f"default_type text/html; {config}")
    with nginx(folder / "web", folder / "rules", folder / "site") as web:
        rows = check(write_table(folder / "planted", rules), web.url)
    found = {row["from"]: row["outcome"] for row in rows if row["outcome"] != "ok"}
    named = sum(found.get(source) == FAULTS[cause][0] for source, cause in causes.items())
    print(
        f"{len(causes)} planted, of {len(FAULTS)} causes: {len(found.keys() & causes)} found, "
        f"{named} named rightly, {len(found.keys() - causes)} false alarms"
    )


def on_server(server: str, folder: Path) -> None:
    table = folder / "mdn"
    (folder / "rules").write_text(estate("export", table, "--host", server) + PAGES[server])
    with WEB_SERVERS[server](folder / server, folder / "rules", folder / "site") as web:
        rows = check(table, web.url)
    print(f"MDN on {server}:", dict(Counter(row["outcome"] for row in rows)))
    for row in [row for row in rows if row["outcome"] != "ok"][:10]:
        print(" ", row)


def main() -> None:
    data, parts = Path(sys.argv[1]), sys.argv[2:] or ["playbook", "planted", *WEB_SERVERS]
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o755)
        rules, pages = mdn(data)
        write_site(folder / "site", pages, rules.values())
        (folder / "mdn").write_text("\n".join(unpacked(data / "redirects/mdn-de-redirects.tsv.gz")))
        for part in parts:
            if part in WEB_SERVERS:
                on_server(part, folder)
            else:
                {"playbook": playbook, "planted": planted}[part](data, folder)


if __name__ == "__main__":
    main()
