"""An estate for a process that outlives edits to its map and settings."""

from threading import Lock

from estate.pipeline.estate import SETTINGS, Estate


class Watched:
    def __init__(self, estate: Estate) -> None:
        self._estate = estate
        self._stamps = self._stamp()
        self._lock = Lock()

    def current(self) -> Estate:
        """The same `Estate` for as long as the files that it has read stay as they are."""
        with self._lock:
            if (stamps := self._stamp()) != self._stamps:
                old, self._estate, self._stamps = self._estate, Estate(self._estate.root), stamps
                self._estate.ledger = old.ledger
            return self._estate

    def _stamp(self) -> set[tuple[str, int, int]]:
        files = [self._estate.root / SETTINGS, *self._estate.map_folder.rglob("[!.]*.y*ml")]
        stats = ((str(path), path.stat()) for path in files if path.is_file())
        return {(name, stat.st_mtime_ns, stat.st_size) for name, stat in stats}
