"""A real WordPress is adopted and published to, and a subtree moves, through repeated `kill -9`.

python -m benchmarks.wordpress nginx|plugin [PAGES [MOVING [KILLS]]]

`plugin` is the stand-in for Redirection. One reader goes round every old address, and another
round those that move. Each visit must end at 200 with that page's own words.
"""

import os
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.owner import make_key
from tests.wordpress import scenario
from tests.wordpress.sites import Blogger, behind_nginx
from tests.wordpress_site import running


@contextmanager
def timed(step: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    print(f"{step}: {time.perf_counter() - start:.1f} s, load {os.getloadavg()[0]:.1f}", flush=True)


def main(rules: str, total: int = 400, moving: int = 50, kills: int = 8) -> None:
    chance, pages = random.Random(7), scenario.made_up_pages(total, moving)
    subtree = [address for address in pages if address.startswith(scenario.OLD)]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        wordpress = stack.enter_context(running())
        os.environ.update(wordpress.login)
        site = Blogger(folder / "estate", make_key(folder / "key"))
        site.begin()
        host = (
            stack.enter_context(behind_nginx(wordpress, folder / "web")) if rules == "nginx" else {}
        )
        if not host:
            wordpress.redirection()
        site.host_on(wordpress, cache_seconds=3, **host)
        ids = wordpress.add(pages)
        with timed("import and sign"):
            imported = site.adopt()
        print(f"{len(imported['pages'])} pages, {len(imported['unaccounted'])} unaccounted for")
        scenario.revise(site, imported, [*subtree[::5], *list(pages)[moving::35]])
        with (
            scenario.reader(wordpress.url, pages, pause=0.5) as everywhere,
            scenario.reader(wordpress.url, subtree, pause=0.1) as in_the_subtree,
        ):
            with timed("publish, killed once"):
                killed = scenario.killed_after_writes(site, 4, "publish")
                site("publish")
            site("redirects", "move", scenario.OLD, scenario.NEW)
            with timed(f"move {moving} pages in {len(site.plan())} batches"):
                for _ in range(kills):
                    writes = chance.randint(1, 2 * moving)
                    killed += scenario.killed_after_writes(site, writes, "redirects", "apply")
                    print(f"  kills {killed}: {dict(everywhere + in_the_subtree)}", flush=True)
                site.apply()
        print(f"kills {killed}; everywhere {dict(everywhere)}; subtree {dict(in_the_subtree)}")
        with timed("final checks"):
            scenario.assert_moved(site, ids)
        assert set(everywhere + in_the_subtree) == {"ok"}


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
