"""The same owner, on a machine where commands are killed, disks fill and the ledger vanishes."""

import multiprocessing
import os
import pkgutil
import random
import resource
import shutil
import signal
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from threading import Event

import httpx2

import estate
from estate.pipeline.copies import read_copy
from estate.review.server import reviewing

from .world import FRAME, PLACES, TOPICS, World, invoke

JOBS = ("run", "sign", "publish", "move", "backup")

# Commands fork from a process that has done their importing, so every blow lands on their work.
_forks = multiprocessing.get_context("forkserver")
_WARM = [
    module.name
    for package in ("cli/commands", "pipeline", "signatures", "site")
    for module in pkgutil.iter_modules(
        [f"{estate.__path__[0]}/{package}"], f"estate.{package.replace('/', '.')}."
    )
]


def _work(root, arguments, largest_file, pipe):
    tempfile.tempdir = str(root.parent / "tmp")
    pipe.send("begun")
    if largest_file is not None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
    try:
        pipe.send(invoke(root, arguments))
    except Exception:
        pipe.send(traceback.format_exc())


def forked(root, arguments, after=None, blow=None, largest_file=None):
    """A command's result, or None if it was killed, and how long it worked.

    If it is still at work `after` so many seconds, `blow` is called with its process id.
    """
    _forks.set_forkserver_preload([*_WARM, __name__])
    ours, theirs = _forks.Pipe(duplex=False)
    process = _forks.Process(target=_work, args=(root, arguments, largest_file, theirs))
    process.start()
    theirs.close()
    with ours:
        ours.recv()
        began = time.monotonic()
        if not ours.poll(after):
            blow(process.pid)
        try:
            result = ours.recv()
        except EOFError:
            result = None
    took = time.monotonic() - began
    process.join()
    assert result or process.exitcode == -signal.SIGKILL, process.exitcode
    assert not isinstance(result, str), result
    return result, took


class Soak(World):
    def __init__(self, root, key, seed, small_disk=False):
        """On a `small_disk`, the disk is really filled. Otherwise files are limited in size."""
        super().__init__(root, key)
        self.chance, self.small_disk = random.Random(seed), small_disk
        self.tally = Counter()
        self._harm = self._job = None
        self._takes = {}
        (root.parent / "tmp").mkdir(exist_ok=True)

    def suffer(self, harm, job):
        """Do a job under `harm` until that has once stopped it, and check after every try."""
        wanted = self.tally[harm, job] + 1
        while self.tally[harm, job] < wanted:
            self._do(harm, job)
            if not self.owner.estate.ledger_path.exists():
                self.lose_the_ledger()
            self.check()

    def recover(self):
        """With nothing but the ordinary commands, all that was begun gets finished."""
        self.move("a", self.places["a"])
        self.publish()
        self.must("ledger", "verify")
        self.check()

    def _do(self, harm, job):
        name = self.chance.choice({"run": TOPICS, "move": "ab"}.get(job, (*TOPICS, FRAME)))
        if job != "move":
            self.edit(name)
        if job in ("publish", "backup"):  # So that there is something new to do.
            self.sign(name)
        elsewhere = [place for place in PLACES if place.format(name) != self.places.get(name)]
        self._harm, self._job = harm, job
        try:
            {
                "run": self.run,
                "sign": partial(self.sign, name),
                "publish": self.publish,
                "move": partial(self.move, name, self.chance.choice(elsewhere)),
                "backup": self.back_up,
            }[job]()
        finally:
            self._harm = None

    def attempt(self, *arguments, allow=(0,)):
        if self._harm is None:
            return self.must(*arguments, allow=allow)
        result = getattr(self, f"_{self._harm}")(arguments)
        if result and result.status in allow:
            self.tally["finished first", self._job] += 1
            return result
        assert self._harm != "kill" or result is None, (arguments, result.output)
        self.tally[self._harm, self._job] += 1
        return None

    def _kill(self, arguments):
        return self._strike(arguments, lambda process: os.kill(process, signal.SIGKILL))

    def _delete(self, arguments):
        return self._strike(arguments, lambda _: self.owner.estate.ledger_path.unlink())

    def _strike(self, arguments, blow):
        """At any moment of the job alike. One try in eight outlives its blow, so the end is hit."""
        if self._job not in self._takes:
            result, self._takes[self._job] = forked(self.root, arguments)
            return result
        after = self.chance.uniform(0, self._takes[self._job])
        result, took = forked(self.root, arguments, after, blow)
        self._takes[self._job] *= 0.81 if result and took < after else 1.03
        return result

    def _fill(self, arguments):
        room = int(2 ** self.chance.uniform(8, 21))
        if not self.small_disk:
            return forked(self.root, arguments, largest_file=room)[0]
        with tempfile.TemporaryFile(dir=self.root.parent) as ballast:
            os.posix_fallocate(ballast.fileno(), 0, shutil.disk_usage(self.root).free - room)
            return forked(self.root, arguments)[0]

    def all_at_once(self, rounds):
        """Batches run and a browser saves, while the terminal signs and publishes."""
        with self._meanwhile(self._batches), self._meanwhile(self._reviews):
            for _ in range(rounds):
                self.edit("a")
                self.sign("a")
                self.publish()
                self.tally["at once", "publish"] += 1
        self.check()

    @contextmanager
    def _meanwhile(self, job):
        over = Event()
        with ThreadPoolExecutor(1) as pool:
            done = pool.submit(job, over)
            try:
                yield
            finally:
                over.set()
            done.result()

    def _batches(self, over):
        while not (over.is_set() and self.tally["at once", "run"]):
            self.edit("c")
            result, _ = forked(self.root, ["run"])
            assert "c" in result.value["queued"], result.output
            self.tally["at once", "run"] += 1

    def _reviews(self, over):
        with (
            reviewing(self.owner.estate, port=0) as desk,
            httpx2.Client(base_url=desk.origin, headers={"Origin": desk.origin}) as browser,
        ):
            browser.get(desk.link(desk.first_invitation), timeout=None)
            while not (over.is_set() and self.tally["at once", "review"]):
                form = {"seen": read_copy(self.owner.estate, "b").digest}
                form["text"] = self.next_text("b")
                saved = browser.post("/articles/b/markdown", data=form, timeout=None)
                assert saved.status_code == 303, saved.text
                self.tally["at once", "review"] += 1
