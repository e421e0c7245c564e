"""Every rule of a table on real nginx, Caddy and Apache, with and without a query.

python -m benchmarks.rules TABLE.tsv.gz
"""

import gzip
import sys
import tempfile
import time
from pathlib import Path

from estate.domain.addresses import href
from estate.domain.releases import Rule
from estate.redirects.formats import render
from estate.redirects.limits import refusals
from estate.redirects.probe import probe
from estate.redirects.rules import same_place, with_both_spellings, with_query
from tests.servers import WEB_SERVERS


def read(table: Path) -> list[Rule]:
    lines = gzip.decompress(table.read_bytes()).decode().split("\n")
    pairs = (line.split("\t") for line in lines if line.startswith("/"))
    return [Rule(old, href(*new.split("#", 1)) if new[0] == "/" else new) for old, new in pairs]


def wrong(origin: str, rules: list[Rule], query: str) -> list[str]:
    asked = {href(rule.source) + (query and f"?{query}"): rule for rule in rules}
    answers = probe(origin, asked, lambda _, answer: (answer.status, answer.location))
    return [
        f"{target}: {answers[target]}"
        for target, rule in asked.items()
        if answers[target][0] != rule.status
        or not same_place(origin, answers[target][1], with_query(rule.location, query))
    ]


def main() -> None:
    rules = with_both_spellings(read(Path(sys.argv[1])))
    for server, start in WEB_SERVERS.items():
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            folder.chmod(0o755)
            (folder / "rules").write_text(render(server, rules), encoding="utf-8")
            with start(folder, folder / "rules") as running:
                began = time.perf_counter()
                faults = wrong(running.url, rules, "") + wrong(running.url, rules, "from=deck")
                rate = 2 * len(rules) / (time.perf_counter() - began)
                refused = len(refusals(server, rules))
                print(f"{server}: {len(rules):,} rules, {refused} refused, {len(faults)} wrong")
                print(
                    f"  {rate:,.0f} answers compared a second", *faults[:10], sep="\n", flush=True
                )


if __name__ == "__main__":
    main()
