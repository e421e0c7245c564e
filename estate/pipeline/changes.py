"""What a signature would change, in words for the person who gives it."""

import difflib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import msgspec

from estate.domain.releases import Frame
from estate.domain.values import Value, short
from estate.pipeline.estate import Estate
from estate.pipeline.signing import FrameOffer

_NOTHING = Frame("", "", "", "", (), (), {})


class Change(NamedTuple):
    summary: str
    diff: tuple[str, ...] = ()


def diff(old: str, new: str) -> list[str]:
    return list(difflib.unified_diff(old.splitlines(), new.splitlines(), n=1, lineterm=""))[2:]


def frame_changes(estate: Estate, offer: FrameOffer) -> list[Change]:
    old, new = offer.signed or _NOTHING, offer.frame
    changes = [
        Change(f"site {name}: {getattr(new, name) or 'none'}")
        for name in ("name", "entity", "language", "url")
        if getattr(old, name) != getattr(new, name)
    ]
    changes += _entries("cluster", *({c.id: c for c in frame.clusters} for frame in (old, new)))
    changes += _entries("topic", dict(old.labels), dict(new.labels))
    return [*changes, *_files(estate, old, offer)]


def _entries(noun: str, old: Mapping[str, Value], new: Mapping[str, Value]) -> Iterator[Change]:
    for name in {**old, **new}:
        if name not in new:
            yield Change(f"{noun} {name}: removed")
        elif new[name] != old.get(name):
            was = f" (was {_describe(old[name])})" if name in old else ""
            yield Change(f"{noun} {name}: {_describe(new[name])}{was}")
    if [name for name in old if name in new] != [name for name in new if name in old]:
        yield Change(f"the order of the {noun}s")


def _describe(value: Value) -> str:
    fields = msgspec.to_builtins(value).items()
    return ", ".join(
        f"{key.replace('_', ' ')} {' '.join(item) if isinstance(item, tuple) else item}"
        for key, item in fields
        if key != "id"
    )


def _files(estate: Estate, old: Frame, offer: FrameOffer) -> Iterator[Change]:
    new = offer.frame.files
    replaced = {name: before for name, before in old.files.items() if new.get(name) != before}
    with estate.ledger.transaction() as tx:
        earlier = tx.read(replaced.values())
    for name in sorted({**old.files, **new}):
        if name not in new:
            yield Change(f"file {name}: removed")
        elif name not in old.files:
            yield Change(f"file {name}: {len(offer.files[new[name]]):,} bytes, {short(new[name])}")
        elif name in replaced:
            versions = earlier[replaced[name]], offer.files[new[name]]
            binary = any(b"\0" in data for data in versions)
            lines = [] if binary else diff(*(data.decode(errors="replace") for data in versions))
            yield Change(f"file {name}: changed", tuple(lines))
