"""What a built site needs beside it for one kind of server."""

import re
from pathlib import Path, PurePath

import msgspec

from estate.domain.errors import EstateError, InputError
from estate.domain.releases import RELEASE_ADDRESS, Build, Marker
from estate.domain.values import encode
from estate.publish import forwarding
from estate.publish.hosts import SITE, Host, folder_name
from estate.publish.settings import Server
from estate.redirects.formats import render
from estate.redirects.limits import Refusal, refusals

RULES = "estate-rules.json"
"""Beside a release's site, for the built-in server."""
CONFIG = "server.conf"

# Each names its own release's folder, so that one reload changes the files and the rules together.
_CONFIGS = {
    "nginx": """root "{root}";
try_files $uri $uri/index.html =404;
error_page 404 410 /404.html;
{rules}""",
    "caddy": """root * "{root}"
{rules}try_files {{path}}/index.html {{path}}
file_server {{
\tdisable_canonical_uris
}}
handle_errors {{
\troot * "{root}"
\trewrite * /404.html
\tfile_server
}}
""",
    "apache": """DocumentRoot "{root}"
<Directory "{root}">
  Require all granted
  AllowOverride None
  Options FollowSymLinks
</Directory>
DirectoryIndex index.html
ErrorDocument 404 /404.html
ErrorDocument 410 /404.html
{rules}RewriteCond %{{DOCUMENT_ROOT}}%{{REQUEST_URI}}/index.html -f
RewriteRule [^/]$ %{{REQUEST_URI}}/index.html [PT]
""",
}


def adapt(server: Server, build: Build, folder: Path, url: str) -> Build:
    """The build as this server will answer it. Refuses every rule that it cannot express."""
    if server == "static":
        _refuse(server, forwarding.refusals(build, folder / SITE))
        return Build((*build.pages, *forwarding.write(build.rules, folder / SITE, url)))
    if server != "builtin":
        _refuse(server, refusals(server, build.rules))
    if server == "netlify" or server == "cloudflare":
        file = folder / SITE / "_redirects"
        if file.exists():
            _refuse(server, [Refusal("/_redirects", "list former addresses in the map instead")])
        file.write_text(render(server, build.rules), encoding="utf-8")
    return build


def seal(server: Server, build: Build, folder: Path, marker: Marker, store: PurePath) -> None:
    """Add what can be written only once the release is recorded, and has its name."""
    (folder / SITE / RELEASE_ADDRESS[1:]).write_bytes(encode(marker))
    (folder / RULES).write_bytes(encode(build.rules))
    if server == "nginx" or server == "caddy" or server == "apache":
        root = store / folder_name(marker) / SITE
        if special := re.search(r'["\\${}*?\[\n]', str(root)):
            raise InputError(f"{server} cannot serve from {store}, which contains {special[0]!r}")
        config = _CONFIGS[server].format(root=root, rules=render(server, build.rules))
        (folder / CONFIG).write_text(config, encoding="utf-8")


def marker_on(host: Host) -> Marker | None:
    """As the host's own files have it, without asking a server."""
    return read_marker(host.read(SITE + RELEASE_ADDRESS))


def read_marker(data: bytes) -> Marker | None:
    try:
        return msgspec.json.decode(data, type=Marker)
    except ValueError:  # Some hosts answer every address with their home page.
        return None


def _refuse(server: Server, found: list[Refusal]) -> None:
    if found:
        heading = f"Nothing was uploaded, since `server: {server}` cannot express these rules:"
        raise EstateError("\n  ".join([heading, *map(str, found)]))
