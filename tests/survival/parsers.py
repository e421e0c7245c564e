"""Each parser that we wrote, sound input for it, and ways to damage that input."""

import asyncio
import gzip
import io
import zipfile
from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import cache, partial
from types import SimpleNamespace
from typing import NamedTuple

import docx
import xlsxwriter

from estate.demand.exports import read_export
from estate.domain.articles import Revision
from estate.files.tables import read_tables
from estate.files.text import utf8
from estate.markup import working_copy
from estate.markup.claims import find_claims
from estate.markup.quotes import locate
from estate.markup.sentences import sentences
from estate.redirects import checking
from estate.redirects.connection import Connection
from estate.redirects.flatten import flatten
from estate.redirects.replies import Replies
from estate.redirects.table import read_addresses, read_table
from estate.signatures import ssh
from estate.sources.reading import read_bytes
from estate.sources.sitemaps import sitemap_pages
from estate.topical_map import create_map, load_map
from estate.topical_map.workbook import plan_import
from estate.verify.claims_file import read_claims

from ..sources.samples import PROSE, pdf

PIECES = [
    *(bytes([byte]) for byte in b"\0\t\n\r \"#%&'()*+,-./0:;<=>?@[\\]^_`a{|}~\x0c\x1f\x80\xff"),
    *(character.encode() for character in "é\u0301\u00a0\u00ad\u2028\u3000\ufeff²٣ß。İ“😀"),
    *b"[^1] [^own] ]( ![ {#a} ** ``` --- <!-- --> <br> <a <p> </p> <div> <td> <li> <![".split(),
    *b"&#0; &#xD800; &nbsp; \\ud800 %ff %2F %00 // .. http:// https://[ www. xn-- 1e999".split(),
    *b"nan -1 99999999999999999999 sep= &a *a !!a null Redirect 301 410 -> A.".split(),
    *(b"\n\n", b"\r\n", b"> ", b"- ", b"# ", b"    ", b". ", b"|-|", b": ", b"\xff\xfe"),
]


def damage(chance, data, flood=30):
    """A few cuts, insertions and repeats, of up to `flood` copies. A zip is damaged inside too."""
    if data.startswith(b"PK") and chance.random() < 0.8:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        name = chance.choice(list(members))
        return zipped(members | {name: damage(chance, members[name], flood)})
    for _ in range(chance.choice([1, 1, 2, 3, 8])):
        at, other = chance.randint(0, len(data)), chance.randint(0, len(data))
        own = data[other : other + chance.choice([1, 3, 10, 40])]
        piece = chance.choice([b"", own, chance.randbytes(1), *chance.choices(PIECES, k=5)])
        if chance.random() < 0.1 and len(data) < 20_000:
            piece *= flood
        data = data[:at] + piece + data[at + chance.choice([0, 0, 0, 1, 1, len(piece), 9, 99]) :]
    return data


class Parser(NamedTuple):
    read: Callable
    """Takes a file, and returns or raises an `EstateError`."""
    samples: list[bytes]


def _article(file):
    title, description, body, _ = working_copy.parse(utf8(file.read_bytes(), "a.md"), "a.md")
    revision = Revision("a", title, description, body)
    for claim in find_claims(revision):
        assert 0 <= claim.start <= claim.end <= len(getattr(revision, claim.field))


def _prose(file):
    text = file.read_bytes().decode(errors="replace")
    found = [text[start:end] for start, end in sentences(text)]
    assert "".join("".join(found).split()) == "".join(text.split())
    for sentence in found[:2]:
        locate(sentence, text)


def _proof(file):
    ssh.is_valid(KEY, b"this", b64encode(file.read_bytes()).decode())
    assert not ssh.is_valid(KEY, b"that", b64encode(file.read_bytes()).decode())


def _key(file):
    ssh.is_valid(ssh.public_key(utf8(file.read_bytes(), "key.pub")), b"this", PROOF)


def _redirects(file):
    flat = flatten(read_table(file, "https://example.org"))
    for server in ("nginx", "caddy", "apache", "netlify", "cloudflare"):
        checking.export(flat, server, ())[0].encode()


def _workbook(file):
    folder = file.with_name("topical_map")
    if not folder.exists():
        create_map(folder, "Work")
    plan_import(folder, file)


def _map_file(file):
    folder = file.with_name("typed_map")
    folder.mkdir(exist_ok=True)
    (folder / "map.yaml").write_text("entity: Work")
    (folder / "flow.yaml").write_bytes(file.read_bytes())
    load_map(folder)


def _reply(file):
    """Whatever arrives, the request gets one answer. No socket is involved."""
    answers, data = [], file.read_bytes()

    async def converse():
        connection = Connection(answers.append)
        connection.connection_made(SimpleNamespace(write=len, abort=list))
        connection.send(b"")
        for part in (data[:40], data[40:]):
            if connection.open:
                connection.data_received(part)
        connection.connection_lost(None)

    asyncio.run(converse())
    [answer] = answers
    Replies("https://example.org", (), None, {"/a/"})._read("/a/", answer)


def _source(kind, file):
    snapshot = read_bytes(file.read_bytes(), kind, "name")
    snapshot.text.encode()
    for span in (*snapshot.blocks, *snapshot.marks):
        assert 0 <= span.start <= span.end <= len(snapshot.text)


def _sitemap(file):
    async def get(url, listed):
        return SimpleNamespace(body=file.read_bytes())

    asyncio.run(sitemap_pages(SimpleNamespace(get=get), "https://example.org/sitemap.xml"))


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def sheet(table, shown_as="General"):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"strings_to_numbers": True}) as workbook:
        page, style = workbook.add_worksheet(), workbook.add_format({"num_format": shown_as})
        for number, line in enumerate(table.decode().splitlines()):
            page.write_row(number, 0, line.split(","), style)
    return file.getvalue()


def _word():
    document = docx.Document()
    document.add_heading("Queues")
    document.add_paragraph(PROSE, "List Bullet").add_run("Mind this.").bold = True
    document.add_table(2, 2).cell(0, 0).text = "Wait"
    document.save(file := io.BytesIO())
    with zipfile.ZipFile(file) as archive:  # Without the template's 800 KB of styles.
        parts = ("[Content_Types].xml", "_rels/.rels", "word/document.xml", "word/numbering.xml")
        return zipped({name: archive.read(name) for name in parts})


KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAICtu24yuK3XXqtikMKjUl/xN9O1ckIm5LfCXMNeg20Cy"
PROOF = (
    "U1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgK27bjK4rddeq2KQwqNSX/E307VyQibkt8Jcw16DbQLIA"
    "AAAGZXN0YXRlAAAAAAAAAAZzaGE1MTIAAABTAAAAC3NzaC1lZDI1NTE5AAAAQH9bpBD00X1SZ85Gj93P4xWH+E5w"
    "xUZ172FFd6DXcX0AzwBwGLJIJv3//mgJ0fWwFIePrsWz5v7x6JCAgTwTSAA="
)
ARTICLE = b"""---
title: Queues
description: "Work *waits*.[^1]"
---

Dr. Little said so.[^1] See [flow](topic:flow#why), `a. B` and ~~this~~.[^own]<br>![A](a.png)

## Why {#why}

> It waits.[^1]
>
> | a | b |
> |---|---|
> | 1 | 2 |

- One.[^1]
  1. Two &amp; three

| Step | Wait |
|---|---|
| Test | 2 days[^1] |

```py
wait()
```
[^1]

[^1]: notes.md @0123456789ab "Work waits."
"""
PAGE = f"""<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Queues | Site</title>
<meta http-equiv="refresh" content="0; url=/b/"><link rel="canonical" href="/a/"></head><body>
<nav><a href="/">Home</a></nav><main><h1 id="top">Queues</h1><p>{PROSE} <b>Mind</b><sup>1</sup></p>
<ol start="2"><li>One<ul><li>Two</li></ul></li></ol><pre>wait()</pre><dl><dt>A</dt><dd>B</dd></dl>
<table><tr><th colspan="2">Step</th></tr><tr><td rowspan="2">Test</td><td>2</td></tr></table>
<blockquote>{PROSE}</blockquote></main></body></html>""".encode()
CLUSTER = b"""id: flow
title: Flow
address: /flow/
topics:
  - {id: a, title: A, address: /a/, queries: [a queue], former_addresses: [/old/]}
  - id: b
    title: "B"
    address: /a/b.html
    parent: a
    sections:
      - {anchor: why, heading: Why}
    former_anchors: {how: "a"}
"""
TOPICS = b"""id,cluster,title,address,parent,queries,sections,former addresses
a,Flow,Queues,/flow/a/,,a queue;waits,Why {#why} Why wait?;Cost,/old/
,Flow,Batches,https://example.org/b%C3%A9,Queues,batch size,,
"""
MOVES = b"""from,to,status,date
/a/,/b/?x=1#top,301,2027-01-31
https://example.org/b/,https://other.example/%C3%A9,302,
/c d,,410,
/e,/a/,,2027-02-01
"""
CONSOLE = b"Top queries,Clicks,Impressions,CTR,Position\nqueue,3,1 234,0.2%,7.5\nwait,0,9,0%,31\n"
DATES = b"Date,Clicks,Impressions,CTR,Position\n2027-01-01,3,1243,0.2%,7.5\n"
VOLUMES = 'Keyword;Volume;Intent;URL\n"a; b";1K – 10K;Informational;/a/\nc;<10;;\nd;1.234,0;;\n'
SITEMAP = b"""<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>https://example.org/a?b=1&amp;c</loc></url><url><loc>http://example.org:80/</loc></url>
</urlset>"""
SITEMAPS = [
    SITEMAP,
    gzip.compress(SITEMAP, mtime=0),
    b"https://example.org/a\nhttps://example.org/b\n",
]
RULES = [
    b"/a /b 301\n/c/* /d/:splat\n/e /f 302! Country=nz\n/g -> /h\n",
    b'Redirect permanent /a "/b c"\nRedirect gone /d\nRewriteRule ^a$ /b [R]\n',
    b'{"redirects": [{"url": "/a", "action_code": 301, "action_data": {"url": "/b"}}]}',
]
REPLIES = [
    b"HTTP/1.1 301 Moved\r\nLocation: https://example.org/b?c#d\r\nContent-Length: 0\r\n\r\n",
    b"HTTP/1.1 103 Hints\r\n\r\nHTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"
    b"10\r\n<h1>Not found</h\r\n0\r\n\r\n",
    b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n" + PAGE,
]
CLAIM = b'{"id": 1, "claim": "It waits.", "source_text": "Work \\u00e9 waits.", "other": [1]}\n'


@cache
def parsers():
    exports = [CONSOLE, VOLUMES.encode(), VOLUMES.encode("utf-16"), b"Keyword\nqueue\nwait, why\n"]
    exports += [sheet(CONSOLE), zipped({"Queries.csv": CONSOLE, "Chart.csv": DATES})]
    tables = [b"sep=;\n" + VOLUMES.encode(), gzip.compress(MOVES, mtime=0), *exports[-2:]]
    text = f"QUEUES\n======\n\n1. Why\n\n{PROSE}\nIt is hy-\nphenated, e.g. Mr. A. B.\f- One\n- Two"
    return {
        "working copy": Parser(_article, [ARTICLE]),
        "sentences": Parser(_prose, [text.encode()]),
        "ssh signature": Parser(_proof, [b64decode(PROOF)]),
        "ssh key": Parser(_key, [f"{KEY} a comment\n".encode()]),
        "table": Parser(lambda file: [list(table) for table in read_tables(file)], tables),
        "redirect table": Parser(_redirects, [MOVES, MOVES[20:], sheet(MOVES), *RULES]),
        "address list": Parser(read_addresses, [SITEMAP, SITEMAPS[-1]]),
        "demand export": Parser(read_export, exports),
        "map workbook": Parser(_workbook, [TOPICS, TOPICS, sheet(TOPICS)]),
        "map file": Parser(_map_file, [CLUSTER]),
        "http reply": Parser(_reply, REPLIES),
        "markdown source": Parser(partial(_source, "markdown"), [ARTICLE]),
        "text source": Parser(partial(_source, "text"), [text.encode()]),
        "html source": Parser(partial(_source, "html"), [PAGE]),
        "pdf source": Parser(partial(_source, "pdf"), [pdf(text.split("\n"), invariant=True)]),
        "word source": Parser(partial(_source, "word"), [_word()]),
        "sitemap": Parser(_sitemap, SITEMAPS),
        "claims file": Parser(read_claims, [CLAIM * 2]),
    }
