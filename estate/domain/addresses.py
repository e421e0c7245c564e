"""The names that must last: what an address, an anchor or an id may be, and where each is written.

Each `…_problem` gives the rest of a sentence that begins with the name, or None if it is sound.
"""

import re
import unicodedata
from urllib.parse import quote, unquote

from estate.domain.topics import Address

# Disks allow 255 bytes in a name and as few as 1,024 in a path, of which the build uses some.
_SEGMENT_BYTES = 255
_ADDRESS_BYTES = 800
_ID_BYTES = 200

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_RESERVED = re.compile(
    r"/(estate-release\.json|sitemap[^/]*\.xml|robots\.txt|llms\.txt|feed\.xml|404\.html|_estate"
    r"|_redirects|_headers|\.htaccess)(/|$)",
    re.IGNORECASE,
)


def address_file(address: Address) -> str:
    """The file that serves an address, from the root of a build."""
    if address.endswith((".html", ".htm")):
        return address[1:]
    return f"{address.rstrip('/')}/index.html"[1:]


def href(address: Address, anchor: str = "") -> str:
    """An address as a link or an HTTP request spells it."""
    # Browsers leave these as they are, so a link matches the request that it causes.
    path = quote(address, safe="/!$&'()*+,;=:@")
    return f"{path}#{quote(anchor, safe=':')}" if anchor else path


def case_blind(name: str) -> str:
    """Equal for two names that a Mac's or Windows disk takes for one file."""
    return unicodedata.normalize("NFD", name.casefold())


def address_problem(address: str) -> str | None:
    segments = address.split("/")
    if _CONTROL.search(address):
        return "contains a control character"
    if not address.startswith("/"):
        return 'must be a path that begins with "/"'
    if found := re.search(r"[?#\\]|//", address):
        return f'cannot contain "{found[0]}"'
    if re.search("%[0-9A-Fa-f]{2}", address):
        return f'is percent-encoded; write the characters themselves: "{unquote(address)}"'
    if "." in segments or ".." in segments:
        return 'has "." or ".." as a part, which browsers remove'
    if address != address.rstrip():
        return "ends with a space, which browsers remove"
    if _RESERVED.match(address):
        return "is reserved for the site's own files"
    longest = max(len(segment.encode()) for segment in segments)
    if longest > _SEGMENT_BYTES or len(address.encode()) > _ADDRESS_BYTES:
        return f"is longer than {_ADDRESS_BYTES} bytes, or {_SEGMENT_BYTES} between slashes"
    return None


def anchor_problem(anchor: str) -> str | None:
    if not anchor or re.search(r"[\s{}<>\\#]", anchor) or _CONTROL.search(anchor):
        return "must be one word without any of # { } < > \\"
    if anchor.startswith("estate-"):
        return 'cannot begin with "estate-", which the theme uses'
    return None


def id_problem(name: str) -> str | None:
    """An id names files and is typed in commands. Two ids must also differ `case_blind`."""
    if not name or not all(c in "-_." or unicodedata.category(c)[0] in "LMN" for c in name):
        return 'must consist of letters, digits, "-", "_" and "."'
    if name[0] in "-." or name[-1] == ".":
        return 'cannot begin with "-" or ".", or end with "."'
    if len(name.encode()) > _ID_BYTES:
        return f"is longer than {_ID_BYTES} bytes"
    return None


def slug(text: str) -> str:
    """An id or anchor for something that has only a title. Empty if that has no letter or digit."""
    text = unicodedata.normalize("NFC", re.sub("['’]", "", text))
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in text)
    words = "-".join("".join(kept).lower().split())
    return words.encode()[:_ID_BYTES].decode(errors="ignore").rstrip("-")
