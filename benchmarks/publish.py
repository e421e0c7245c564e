"""Whole publishing commands on a site of made-up pages, served by nginx or the built-in server.

python -m benchmarks.publish PAGES [builtin|nginx]
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from estate.domain.articles import Revision
from estate.domain.releases import Addressed
from estate.domain.signatures import RevisionSigned
from estate.domain.values import digest
from estate.pipeline import keys
from tests.owner import make_key
from tests.publish.sites import Publisher
from tests.servers import nginx

PARAGRAPH = "Work waits in queues for longer than anyone works on it.[^own] " * 15


def sign(site: Publisher, numbers: range, edition: str) -> None:
    estate = site.estate
    signer = keys.ssh_signer(estate, site.key)
    body = "".join(f"## Part {n} {{#part-{n}}}\n\n{PARAGRAPH}\n\n" for n in range(6))
    revisions = [Revision(f"t{n}", f"Topic {n}", edition, body) for n in numbers]
    with estate.ledger.transaction() as tx:
        ledger_id = tx.ledger_id
    signed = [
        RevisionSigned(r.topic, digest(r), signer(keys.statement(ledger_id, "revision", digest(r))))
        for r in revisions
    ]
    with estate.ledger.transaction() as tx:
        tx.store(*revisions)
        tx.append(*signed, *(Addressed(f"t{n}", f"/c{n // 100}/t{n}/") for n in numbers))


def write_map(site: Publisher, pages: int) -> None:
    (site.root / "topical_map/map.yaml").write_text("entity: Work\n")
    for c in range(pages // 100):
        numbers = range(c * 100, c * 100 + 100)
        topics = [{"id": f"t{n}", "title": f"T{n}", "address": f"/c{c}/t{n}/"} for n in numbers]
        cluster = {"id": f"c{c}", "title": f"C{c}", "address": f"/c{c}/", "topics": topics}
        (site.root / f"topical_map/c{c}.yaml").write_text(json.dumps(cluster))


def timed(site: Publisher, label: str, *arguments: str) -> None:
    def cpu() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    entries, began, used = site.entries(), time.perf_counter(), cpu()
    assert site.start(*arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).wait() == 0
    spent = f"{time.perf_counter() - began:6.2f} s, CPU {cpu() - used:6.2f} s"
    print(f"{label:20}{spent}, {site.entries() - entries:,} entries", flush=True)


def main() -> None:
    pages = int(sys.argv[1])
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        site = Publisher(folder / "estate", make_key(folder / "key"))
        site("init", "--empty")
        site("editor", "add", "Editor", "--key", f"{site.key}.pub")
        if sys.argv[2:] == ["nginx"]:
            include = site.root / "public.releases/current/*.conf"
            web = stack.enter_context(nginx(folder / "nginx", include))
            site.configure(web.url, server="nginx", reload=web.reload, cache_seconds=30)
        write_map(site, pages)
        site.sign("--frame")
        sign(site, range(pages), "First.")
        timed(site, "first publish", "publish")
        timed(site, "nothing new", "publish")
        sign(site, range(1), "Second.")
        timed(site, "one page", "publish")
        timed(site, "rollback", "rollback")
        timed(site, "drift", "report", "drift")


if __name__ == "__main__":
    main()
