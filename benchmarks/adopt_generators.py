"""Compare what an import takes a site's addresses and anchors to be with what its generator builds.

    python benchmarks/adopt_generators.py SOURCE BUILT

SOURCE is a MkDocs, Hugo or Jekyll site, and BUILT the folder that its own generator made of it.
"""

import sys
from pathlib import Path

from estate.adopt.generators import read_site
from estate.adopt.old_site import parse
from estate.adopt.tidying import HEADINGS
from estate.domain.addresses import address_file


def heading_ids(html):
    """Without those of the dialogues in MkDocs's theme."""
    headings = parse(html).iter(*HEADINGS)
    return {each.get("id") for each in headings if each.get("class") != "modal-title"} - {None}


def main(source, built):
    site = read_site(source)
    files = {path.relative_to(built).as_posix() for path in built.rglob("*") if path.is_file()}

    def file_of(address):
        inner = address.removeprefix(site.base)
        spellings = (inner[1:], address_file(inner), f"{inner[1:]}.html")
        return next((name for name in spellings if name in files), spellings[1])

    anchors = wrong = 0
    for page in site.pages:
        if (name := file_of(page.address)) in files:
            served = heading_ids((built / name).read_text())
            taken = heading_ids(page.html) | set(page.opening_anchors)
            anchors += len(served)
            wrong += len(served - taken)
            if served != taken:
                print(
                    f"{page.address}: lacks {served - taken or '-'}, adds {taken - served or '-'}"
                )
    sources = (row.rule.source for row in site.redirects)
    known = {*(page.address for page in site.pages), *site.files, *site.others, *sources}
    known = set(map(file_of, known))
    print("not built:", *sorted(known - files), sep="\n  ")
    unknown = sorted(name for name in files - known if name.endswith((".html", ".xml")))
    print("not known:", *unknown, sep="\n  ")
    print(f"{len(site.pages)} pages; {anchors - wrong} of {anchors} heading ids")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
