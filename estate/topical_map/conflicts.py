"""Names with more than one claimant. Each claimant is reported, since none has the better right."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from estate.domain.addresses import address_file, address_problem
from estate.domain.errors import Fault
from estate.topical_map.entries import Claim, Entries

_NAMED = 4


def conflicts(noun: str, claims: Iterable[Claim], key: Callable[[str], str]) -> Iterator[Fault]:
    groups = defaultdict(list)
    for claim in claims:
        groups[key(claim.name)].append(claim)
    for group in groups.values():
        if len(group) > 1:
            yield from _conflict(noun, group)


def address_faults(entries: Entries) -> Iterator[Fault]:
    files = defaultdict(list)
    for claim in _address_claims(entries):
        if problem := address_problem(claim.name):
            yield claim.fault(f'address "{claim.name}" {problem}')
        else:
            files[address_file(claim.name)].append(claim)
    for file, claims in files.items():
        if len(claims) > 1:
            yield from _conflict("address", claims)
        folder = file
        while folder := folder.rpartition("/")[0]:
            if folder in files:
                both = [files[folder][0], claims[0]]
                for claim in both:
                    yield claim.fault(
                        f'"{folder}" would be both a file and a folder, for {_describe(both)}'
                    )


def _address_claims(entries: Entries) -> Iterator[Claim]:
    for cluster in entries.clusters:
        if (hub := cluster.value.address) is not None:
            yield Claim(hub, f'the hub of "{cluster.value.id}"', cluster, ("address",))
    for entry in entries.topics:
        topic = entry.value
        if topic.address is not None:
            yield Claim(topic.address, f'the address of "{topic.id}"', entry, ("address",))
        for i, former in enumerate(topic.former_addresses):
            yield Claim(former, f'a former address of "{topic.id}"', entry, ("former_addresses", i))


def _conflict(noun: str, group: list[Claim]) -> Iterator[Fault]:
    name = min(claim.name for claim in group)
    message = f'{noun} "{name}" is used {len(group)} times: {_describe(group, name)}; keep one'
    return (claim.fault(message) for claim in group)


def _describe(group: list[Claim], name: str = "") -> str:
    roles = sorted({c.role if c.name == name else f'{c.role} ("{c.name}")' for c in group})
    if len(roles) > _NAMED:
        roles[_NAMED:] = [f"{len(roles) - _NAMED:,} more"]
    return " and ".join(roles)
