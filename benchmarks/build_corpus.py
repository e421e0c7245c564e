"""The same pages as an estate's ledger and as a Hugo site, for `build.py`."""

import json
import re
import shutil
import tarfile
from pathlib import Path

from msgspec.structs import replace

from estate.domain.articles import Revision
from estate.domain.releases import Addressed, Frame, Label
from estate.domain.signatures import Enrolled, FrameSigned, Key, RevisionSigned, Signature
from estate.domain.sources import Passage, Source
from estate.domain.topics import Cluster
from estate.domain.values import digest, digest_bytes
from estate.ledger import Ledger
from estate.markup.claims import find_claims
from estate.markup.escaping import escape
from estate.markup.reading import read
from estate.pipeline.estate import SETTINGS
from estate.site.frame_files import DEFAULT_THEME, read_frame_files

CLUSTER = 100
PASSAGE = 400
"""Characters of a source that consecutive sentences share, like a paragraph."""

_KEY = Key("First Editor", "ssh", "")
# A build reads signatures and does not check them; publishing does.
_SIGNATURE = Signature(_KEY.id, "x" * 290)
_IMAGE = re.compile(r"!\[([^\]]*)\]\([^)]*\)")
_INTERNAL = re.compile(r"\]\((?!https?:|mailto:)(?:[^()]|\([^()]*\))*\)")


def playbook(archive: Path) -> list[Revision]:
    with tarfile.open(archive) as tar:
        members = sorted((m for m in tar if m.name.endswith(".md")), key=lambda m: m.name)
        return [_cited(tar.extractfile(member).read().decode()) for member in members]


def _cited(markdown: str) -> Revision:
    """The page with an anchor on every heading, and a citation on every sentence."""
    markdown = _INTERNAL.sub("](topic:NEXT)", _IMAGE.sub(r"\1", markdown.replace("\r", "")))
    first, *headings = [run for run in read(markdown).runs if run.kind == "heading"]
    for number, run in reversed(list(enumerate(headings))):
        end = run.start + len(markdown[run.start : run.end].split("\n")[0])
        markdown = f"{markdown[:end]} {{#section-{number}}}{markdown[end:]}"
    body = markdown[first.end :]
    prose = [range(run.start, run.end) for run in read(body).runs if run.kind == "prose"]
    claims = [
        claim
        for claim in find_claims(Revision("", "", "", body))
        if not claim.markers and any(claim.start in span for span in prose)
    ]
    passages, marked = [""], []
    for claim in claims:
        if len(passages[-1]) > PASSAGE:
            passages.append("")
        passages[-1] += f"{claim.text} "
        marked.append((claim.end, len(passages)))
    for end, label in reversed(marked):
        body = f"{body[:end]}[^{label}]{body[end:]}"
    citations = {}
    for label, text in enumerate(passages, 1):
        url = f"https://example.com/{digest(first.text)[:8]}/{label % 3}"
        source, title = Source(url, publisher="Microsoft", url=url), f"{first.text} {label % 3}"
        citations[str(label)] = Passage(source, digest(url), 0, len(text), text.strip(), title)
    description = escape(claims[0].text[:200]) if claims else ""
    return Revision("", escape(first.text), f"In brief: {description}[^1]", body, citations)


def page(originals: list[Revision], number: int, total: int, ending: str = "") -> Revision:
    original = originals[number % len(originals)]
    first, *pieces = original.body.split("topic:NEXT")
    body = first + "".join(f"topic:t{(number + 7 * n) % total}{p}" for n, p in enumerate(pieces, 1))
    return replace(
        original, topic=f"t{number}", title=f"{original.title} {number}", body=body + ending
    )


def _address(topic: str) -> str:
    return f"/c{int(topic[1:]) // CLUSTER}/{topic}/"


def make_estate(root: Path, originals: list[Revision], total: int) -> None:
    (root / SETTINGS).parent.mkdir(parents=True)
    (root / SETTINGS).touch()
    ledger = Ledger(root / "ledger.duckdb")
    ledger.create()
    with ledger.transaction() as tx:
        tx.append(Enrolled(_KEY.editor, _KEY))
        tx.append(*(Addressed(f"t{n}", _address(f"t{n}")) for n in range(total)))
        tx.append(*(Addressed(cluster.hub, cluster.address) for cluster in _clusters(total)))
    sign_frame(root, total)
    for start in range(0, total, 5000):
        sign(root, [page(originals, n, total) for n in range(start, min(start + 5000, total))])


def _clusters(total: int) -> tuple[Cluster, ...]:
    return tuple(Cluster(f"c{n}", f"Subject {n}", f"/c{n}/") for n in range(-(-total // CLUSTER)))


def sign_frame(root: Path, total: int) -> None:
    files = read_frame_files(root / "site")
    name, url = "Engineering practice", "https://example.org"
    labels = tuple((f"t{n}", Label(f"c{n // CLUSTER}")) for n in range(total))
    digests = {file: digest_bytes(data) for file, data in files.items()}
    frame = Frame(name, name, "en", url, _clusters(total), labels, digests)
    with Ledger(root / "ledger.duckdb").transaction() as tx:
        tx.append(FrameSigned(tx.store(frame, *files.values())[0], _SIGNATURE))


def sign(root: Path, revisions: list[Revision]) -> None:
    with Ledger(root / "ledger.duckdb").transaction() as tx:
        stored = zip(revisions, tx.store(*revisions), strict=True)
        tx.append(*(RevisionSigned(r.topic, name, _SIGNATURE) for r, name in stored))


def make_hugo(root: Path, originals: list[Revision], total: int) -> None:
    shutil.copytree(Path(__file__).with_name("build_hugo"), root)
    shutil.copytree(DEFAULT_THEME / "static", root / "static")
    for cluster in _clusters(total):
        (root / "content" / cluster.id).mkdir(parents=True)
        (root / "content" / cluster.id / "_index.md").write_text(f'{{"title": "{cluster.title}"}}')
    for number in range(total):
        write_hugo(root, page(originals, number, total))


def write_hugo(root: Path, revision: Revision) -> None:
    """Citations are footnotes, which Hugo's own parser numbers and links."""
    passages = revision.citations
    works = {p.title: p.source for p in passages.values()}
    front = {
        "title": revision.title,
        "description": revision.description.removesuffix("[^1]"),
        "date": "2027-01-04",
        "weight": int(revision.topic[1:]) + 1,
        "signer": _KEY.editor,
        "works": [{"title": t, "publisher": s.publisher, "url": s.url} for t, s in works.items()],
    }
    body = re.sub(r"topic:(t\d+)", lambda found: _address(found[1])[:-1], revision.body)
    notes = "".join(
        f"\n\n[^{n}]: {escape(p.text)} [{escape(p.title)}]({p.source.url}), {p.source.publisher}"
        for n, p in passages.items()
    )
    path = root / "content" / f"{_address(revision.topic).strip('/')}.md"
    path.write_text(f"{json.dumps(front)}\n{body}{notes}\n")
