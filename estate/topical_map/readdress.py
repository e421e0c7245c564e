"""Giving a page, and every page below it, a new address in the map."""

from pathlib import Path

from estate.domain.errors import InputError, suggest
from estate.domain.topics import Address
from estate.topical_map.edit import MapEdit, Proposal, editable_entries, plan_edit
from estate.topical_map.entries import Place


def plan_readdressing(
    folder: Path, old: Address, new: Address
) -> tuple[MapEdit, dict[Address, Address]]:
    """The edit, and each address that it changes."""
    entries = editable_entries(folder)
    clusters = [entry.value for entry in entries.clusters]
    present = [a for c in clusters for a in (c.address, *(t.address for t in c.topics)) if a]
    stem, new_stem = old.rstrip("/"), new.rstrip("/")
    changes = {
        address: new if address == old else new_stem + address.removeprefix(stem)
        for address in present
        if address == stem or address.startswith(f"{stem}/")
    }
    if not changes or not old:
        raise InputError(f'the map has no page at or below "{old}"{suggest(old, present)}')
    proposals = [
        Proposal(
            Place(topic.address), c.cluster(), {"id": topic.id, "address": changes[topic.address]}
        )
        for c in clusters
        for topic in c.topics
        if topic.address in changes
    ]
    hubs = {c.id: changes[c.address] for c in clusters if c.address in changes}
    return plan_edit(folder, entries, proposals, hubs=hubs), changes
