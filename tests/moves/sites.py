"""A published estate whose map a test can rearrange."""

import json
import shutil
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urljoin, urlsplit

from estate.domain.addresses import href
from estate.publish.server import serving

from ..publish.sites import ADDRESSES, Publisher


class Mover(Publisher):
    def arrange(self, hub="/org/", **changes):
        """Each topic's address, or its fields, or None to take it out of the map."""
        fields = {name: {"address": address} for name, address in ADDRESSES.items()}
        fields["a"]["former_addresses"] = ["/teams/"]
        for name, change in changes.items():
            change = {"address": change} if isinstance(change, str) else change
            fields[name] = change and fields.get(name, {}) | change
        topics = [{"id": name, "title": name} | it for name, it in fields.items() if it]
        cluster = {"id": "org", "title": "Org", "address": hub, "topics": topics}
        (self.root / "topical_map/org.yaml").write_text(json.dumps(cluster))

    def plan(self, *options):
        """Plan and sign."""
        batches = self.json("redirects", "plan", *options)["batches"]
        for batch in batches:
            self.sign("--plan", batch["id"])
        return batches

    def move(self, **changes):
        self.arrange(**changes)
        self.plan()
        return self.apply()

    def apply(self, *options, status=0):
        result = self.json("redirects", "apply", *options, status=status)
        return [each["state"] for each in result["applied"]]

    def hop(self, address):
        answer = self.get(address)
        return answer.status, answer.location

    def copy_to(self, root):
        shutil.copytree(self.root, root, symlinks=True)
        return Mover(root, self.key)


@contextmanager
def reader(site, addresses, url=None):
    """Keeps following each address to its page, and insists that it always got there."""
    endings, done = set(), threading.Event()

    def follow(origin, request):
        """As a browser does: on one connection, and again if the server has just closed it."""
        with closing(HTTPConnection(urlsplit(origin).netloc, timeout=30)) as connection:
            for _ in range(20):
                try:
                    connection.request("GET", request)
                    (answer := connection.getresponse()).read()
                except ConnectionResetError, BrokenPipeError:
                    connection.close()
                    continue
                if not (location := answer.getheader("Location")):
                    return answer.status
                request = urlsplit(urljoin(request, location)).path
        return "too many hops"

    def poll(origin):
        while not done.wait(0.005):
            endings.update((address, follow(origin, href(address))) for address in addresses)

    with serving(site.root / "public") as builtin:
        thread = threading.Thread(target=poll, args=[url or builtin])
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()
    assert endings == {(address, 200) for address in addresses}, endings
