"""Old sites to adopt."""

from xml.sax.saxutils import escape

GUIDE = {
    "README.md": "# Field guide\n\nStart with [limits](Flow/WIP_limits.md#why-limit).\n",
    "Flow/README.md": "---\naliases: [/stream/]\n---\n"
    "# Flow\n\nWork moves. ![A board](board.svg)\n",
    "Flow/WIP_limits.md": (
        "# WIP limits\n\nLimits shorten queues. Teams resist them.\n\n## Why limit?\n\n"
        "See [nothing](gone.md) and [no place](README.md#nowhere).\n\n## Example\n\nOne.\n\n"
        "## Example\n\nTwo.\n"
    ),
    "Flow/board.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def page(body="Words.", **fields):
    return (
        "---\n" + "".join(f"{name}: {value}\n" for name, value in fields.items()) + f"---\n{body}"
    )


def item(number, path, content="Words.", *, more="", **fields):
    fields = {"post_id": number, "post_type": "page", "status": "publish"} | fields
    return (
        f"<item><title>Post {number}</title><link>https://example.org{path}</link>"
        f"<content:encoded>{escape(content)}</content:encoded><excerpt:encoded/>"
        + "".join(f"<wp:{name}>{value}</wp:{name}>" for name, value in fields.items())
        + f"{more}</item>\n"
    )


def meta(key, value):
    entry = f"<wp:meta_key>{key}</wp:meta_key><wp:meta_value>{value}</wp:meta_value>"
    return f"<wp:postmeta>{entry}</wp:postmeta>"


def export(*items):
    return (
        '<?xml version="1.0" encoding="UTF-8" ?>\n<rss version="2.0" '
        'xmlns:excerpt="http://wordpress.org/export/1.2/excerpt/" '
        'xmlns:content="http://purl.org/rss/1.0/modules/content/" '
        'xmlns:wp="http://wordpress.org/export/1.2/">\n'
        "<channel><title>Notes</title><link>https://example.org</link>\n"
        f"{''.join(items)}</channel></rss>\n"
    )


def adopt(owner, *arguments):
    """Import, sign and publish. Gives the import's JSON."""
    imported = owner.json("import", *arguments)
    owner.sign("--plan", imported["plan"])
    owner("publish")
    return imported


def served(owner, address):
    return (owner.root / "public" / address.strip("/") / "index.html").read_text()


def remarks(imported, kind):
    return [
        (each["address"], each["detail"]) for each in imported["remarks"] if each["kind"] == kind
    ]
