"""An estate whose host is a real WordPress."""

import json
from contextlib import contextmanager
from urllib.parse import urljoin, urlsplit

import yaml

from estate.domain.addresses import href
from estate.domain.articles import Revision
from estate.domain.releases import Addressed
from estate.domain.signatures import RevisionSigned
from estate.domain.values import digest
from estate.pipeline import keys
from estate.pipeline.copies import copy_of
from estate.redirects.probe import fetch

from ..moves.sites import Mover
from ..servers import nginx

SIZE = '<h2 id="size">Size</h2>\n\n'
PAGES = {
    "/org/": ("Org", f"{SIZE}It's how we work -- mostly."),
    "/org/teams/": ("Teams", f"{SIZE}Teams are small."),
    "/org/teams/pay/": ("Pay", f"{SIZE}Pay is open."),
}


class Blogger(Mover):
    def begin(self):
        self("init", "--empty")
        self("editor", "add", "First Editor", "--key", f"{self.key}.pub")

    def host_on(self, wordpress, **host):
        self.wordpress = wordpress
        self.configure(wordpress.url, kind="wordpress", **host)

    def adopt(self):
        imported = self.json("import", "wordpress", self.wordpress.url)
        self.sign("--plan", imported["plan"])
        return imported

    def write(self, topic, text, address=None, files=(), **fields):
        """Sign a revision, which is also the working copy."""
        revision = Revision(topic, topic.title(), "", f"## Size {{#size}}\n\n{text}\n", **fields)
        estate, name = self.estate, digest(revision)
        signature = keys.ask(estate, keys.ssh_signer(estate, self.key), "revision", name)
        with estate.ledger.transaction() as tx:
            tx.store(revision, *files)
            placed = [Addressed(topic, address)] if address else []
            keys.record(tx, RevisionSigned(topic, name, signature), *placed)
        self.article(topic).write_bytes(copy_of(estate, revision).data)
        return name

    def add_topic(self, topic, address, text):
        entry = f"topics:\n  - id: {topic}\n    title: {topic}\n    address: {address}\n"
        self.edit("topical_map/org.yaml", "topics:\n", entry)
        self.sign("--frame")
        return self.write(topic, text, address)

    def drop_topic(self, topic):
        file = self.root / "topical_map/org.yaml"
        cluster = yaml.safe_load(file.read_text())
        cluster["topics"] = [each for each in cluster["topics"] if each["id"] != topic]
        file.write_text(json.dumps(cluster))

    def get(self, address):
        return fetch(self.wordpress.url, href(address))

    def page(self, address):
        answer = self.get(address)
        assert answer.status == 200, (address, answer.status)
        return answer.body.decode()

    def stored(self):
        """Each page and post that WordPress has, by id."""
        rows = self.wordpress.php("""return $wpdb->get_results(
            "SELECT ID, post_name, post_status, post_content, post_modified_gmt FROM $wpdb->posts
            WHERE post_type IN ('page', 'post') AND post_name != 'estate-release'");""")
        return {int(row.pop("ID")): row for row in rows}


def follow(origin, address):
    """The answer that a browser ends at. One that WordPress had to guess does not count."""
    request = href(address)
    for _ in range(20):
        answer = fetch(origin, request)
        if not answer.location or answer.headers.get(b"x-redirect-by") == b"WordPress":
            break
        request = urlsplit(urljoin(request, answer.location)).path
    return answer


@contextmanager
def behind_nginx(wordpress, folder):
    """Moves the site behind a real nginx. Yields the `host:` settings for its rules."""
    folder.mkdir()
    proxy = f"proxy_pass {wordpress.backend}; proxy_set_header Host $http_host;"
    (folder / "site.include").write_text(f"location / {{ {proxy} }}")
    home = wordpress.root / "home.txt"
    with nginx(folder / "nginx", folder / "*.include") as server:
        home.write_text(server.url)
        wordpress.url = server.url
        try:
            yield {"server": "nginx", "rules": f"{folder}/rules.include", "reload": server.reload}
        finally:
            home.write_text(wordpress.backend)
            wordpress.url = wordpress.backend
