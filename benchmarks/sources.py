"""How much of a real manual the source readers make quotable.

    python benchmarks/sources.py html FOLDER XPATH   # XPATH selects each page's main element
    python benchmarks/sources.py pdf FILE FOLDER     # FOLDER holds the same manual as HTML

The PDF measure needs `pdftotext`, which is its peer.
"""

import random
import subprocess
import sys
import time
from pathlib import Path

from estate.domain.sources import Snapshot
from estate.files.text import decode
from estate.markup.quotes import locate
from estate.markup.sentences import sentences
from estate.sources import SourceError, read_file
from estate.sources.elements import parse, pieces_of

SAMPLE = 100


def html(folder: Path, main: str) -> None:
    pages = [p for p in sorted(folder.rglob("*.html")) if parse(decode(p.read_bytes())).xpath(main)]
    wanted = kept = given = stray = refused = 0
    for page in random.Random(0).sample(pages, min(SAMPLE, len(pages))):
        pieces = [
            p for part in parse(decode(page.read_bytes())).xpath(main) for p in pieces_of(part)
        ]
        try:
            snapshot = read_file(page)
        except SourceError as error:
            print(f"{page}: {error}")
            snapshot, refused = Snapshot("", ""), refused + 1
        read = {snapshot.text[block.start : block.end] for block in snapshot.blocks}
        prose = {piece.text for piece in pieces if piece.text.endswith((".", ":"))}
        wanted += sum(map(len, prose))
        kept += sum(map(len, prose & read))
        given += sum(map(len, read))
        stray += sum(map(len, read - {piece.text for piece in pieces}))
    print(f"{min(SAMPLE, len(pages))} pages, {refused} refused")
    print(f"prose kept {kept / wanted:.1%}; text from outside the main element {stray / given:.1%}")


def pdf(file: Path, folder: Path) -> None:
    said = set()
    for page in sorted(folder.glob("*.html")):
        for piece in pieces_of(parse(decode(page.read_bytes()))):
            if piece.kind == "paragraph" and not any(mark.kind == "link" for mark in piece.marks):
                said |= {piece.text[start:end] for start, end in sentences(piece.text)}
    quotes = [sentence for sentence in said if len(sentence) > 60 and sentence.endswith(".")]
    readers = {
        "estate": lambda: read_file(file).text,
        "pdftotext": lambda: subprocess.check_output(["pdftotext", file, "-"], text=True),
    }
    for name, reader in readers.items():
        started = time.perf_counter()
        text = reader()
        seconds = time.perf_counter() - started
        found = sum(locate(quote, text) is not None for quote in quotes)
        print(f"{name}: {found / len(quotes):.1%} of {len(quotes):,} sentences, {seconds:.2f} s")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["html", folder, main]:
            html(Path(folder), main)
        case ["pdf", file, folder]:
            pdf(Path(file), Path(folder))
        case _:
            sys.exit(__doc__)
