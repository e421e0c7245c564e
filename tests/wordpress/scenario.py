"""A WordPress is adopted and published to, and a subtree moves, with kills and a reader."""

import subprocess
import threading
import time
from collections import Counter
from contextlib import contextmanager

from .sites import follow

OLD, NEW = "/handbook/", "/guides/delivery/"


def made_up_pages(total, moving):
    """`moving` of them are under OLD, three levels deep. Many share their last slug."""
    addresses = [OLD]
    for number in range(moving - 1):
        part, page = divmod(number, 7)
        addresses.append(f"{OLD}part-{part}/" + (f"step-{page}/" if page else ""))
    for number in range(total - moving):
        area, page = divmod(number, 25)
        addresses.append(f"/area-{area}/" + (f"step-{page}/" if page else ""))
    return {
        address: (
            " ".join(address.strip("/").split("/")).title(),
            f'<h2 id="size">Size</h2>\n\n{mark(address)} See <a href="{OLD}#size">the start</a>.',
        )
        for address in addresses
    }


def mark(address):
    """Words that only this page has."""
    return f"This began at ({address})."


@contextmanager
def reader(origin, addresses, pause):
    """Follows each address in turn, for ever. Yields a tally of how the visits ended."""
    endings, done = Counter(), threading.Event()

    def poll():
        while True:
            for address in addresses:
                if done.wait(pause):
                    return
                answer = follow(origin, address)
                right = answer.status == 200 and mark(address).encode() in answer.body
                endings["ok" if right else f"{address}: {answer.status} {answer.error}"] += 1

    thread = threading.Thread(target=poll)
    thread.start()
    try:
        yield endings
    finally:
        done.set()
        thread.join()


def killed_after_writes(site, writes, *command):
    """Kills the command once WordPress has received so many writes. False if it ended first."""
    log = site.wordpress.root / "writes.log"
    goal = log.stat().st_size + writes
    with site.start(*command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        while process.poll() is None and log.stat().st_size < goal:
            time.sleep(0.01)
        process.kill()
        said = process.stderr.read().decode()
    assert process.returncode in (0, -9), said
    return process.returncode == -9


def revise(site, imported, addresses):
    topics = {page["address"]: page["topic"] for page in imported["pages"]}
    for address in addresses:
        site.write(topics[address], f"{mark(address)}[^own] It is [revised](topic:handbook).[^own]")


def assert_moved(site, ids):
    """Each page is the same post as before, one 301 away, and nothing else is published."""
    for address in ids:
        if address.startswith(OLD):
            assert site.hop(address) == (301, address.replace(OLD, NEW)), address
    published = {post for post, row in site.stored().items() if row["post_status"] == "publish"}
    assert published == set(ids.values())
    assert len(site.served()) == len(ids)
    site("report", "drift")
    site("redirects", "report")
    site("ledger", "verify")
