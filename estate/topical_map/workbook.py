"""The owner's workbook, one topic to a row, as an edit of the map."""

from collections.abc import Iterator
from pathlib import Path

from estate.domain.addresses import id_problem, slug
from estate.domain.errors import Fault, InputError
from estate.domain.topics import Cluster
from estate.files.tables import Header, Table, find_header, read_tables
from estate.topical_map import cells
from estate.topical_map.amend import Patch
from estate.topical_map.checks import plain_query
from estate.topical_map.edit import MapEdit, Proposal, editable_entries, name_cluster, plan_edit
from estate.topical_map.entries import Entries, Place
from estate.topical_map.load import uncollected

COLUMNS = {
    "id": ["id", "topic id", "page id"],
    "cluster": ["cluster", "cluster id", "cluster name", "topic cluster", "pillar", "category"],
    "title": ["title", "page title", "topic title", "topic", "topic name", "h1", "name"],
    "address": [
        "address",
        "url",
        "path",
        "page url",
        "url path",
        "target url",
        "permalink",
        "slug",
    ],
    "ring": ["ring", "core/outer", "core or outer"],
    "parent": ["parent", "parent id", "parent topic", "parent page"],
    "intent": ["intent", "question"],
    "main query": ["primary keyword", "main keyword", "target keyword", "keyword", "query"],
    "queries": [
        *("queries", "seed queries", "seeds", "search queries", "target queries", "search terms"),
        *("keywords", "target keywords", "secondary keywords"),
    ],
    "entities": ["entities"],
    "sections": ["sections", "headings", "h2s", "outline"],
    "former addresses": [
        *("former addresses", "former address", "former urls", "old addresses", "old address"),
        *("old urls", "old url", "redirect from", "redirects from"),
    ],
}
REQUIRED = ("title", "address")

Record = dict[str, str]


@uncollected()
def plan_import(folder: Path, path: Path, cluster: str = "") -> tuple[MapEdit, list[str]]:
    """The edit, and what in the file was not read. `cluster` is for rows that name none."""
    tables = read_tables(path)
    found = [(table, find_header(table, COLUMNS, REQUIRED)) for table in tables]
    headers = [header for _, header in found if header]
    if not headers:
        raise InputError(*(_no_header(table) for table in tables))
    current = editable_entries(folder)
    rows = _Rows(current)
    for header in headers:
        # A workbook with no column for the cluster may have a sheet for each.
        by_sheet = len(headers) > 1 and header.table.sheet and "cluster" not in header.columns
        sheet = header.table.name.rpartition("[")[2].removesuffix("]") if by_sheet else ""
        rows.read(header, cluster or sheet)
    if not rows.proposals and not rows.faults:
        raise InputError(Fault(str(path), 0, "has no topics below its header"))
    unread = [f"{table.name}: no title and address columns" for table, h in found if not h]
    unread += [note for header in headers for note in _other_columns(header)]
    return plan_edit(folder, current, rows.with_parents(), rows.faults), unread


def _no_header(table: Table) -> Fault:
    header = find_header(table, COLUMNS)
    missing = [name for name in REQUIRED if not header or name not in header.columns]
    return table.fault(
        header.row.line if header else 0,
        f"no column is headed {' or '.join(missing)}; "
        "a map has one row for each topic, under: id, cluster, title, address, queries",
    )


def _other_columns(header: Header) -> Iterator[str]:
    for position, heading in enumerate(header.row.cells):
        if heading and position not in header.columns.values():
            yield f'{header.table.name}: column "{heading}"'


def _key(cluster: str) -> str:
    return plain_query(cluster.replace("-", " ").replace("_", " "))


class _Rows:
    """Reads rows in the light of the map, so that what is already there is recognised."""

    def __init__(self, current: Entries) -> None:
        self.proposals: dict[str, Proposal] = {}
        self.faults: list[Fault] = []
        clusters = [entry.value for entry in current.clusters]
        self._topics = {entry.value.id: entry.value for entry in current.topics}
        self._at = {topic.address: topic.id for topic in self._topics.values()}
        self._homes = {topic.id: each.cluster() for each in clusters for topic in each.topics}
        self._clusters = {_key(each.title): each.cluster() for each in clusters}
        self._clusters |= {_key(each.id): each.cluster() for each in clusters}

    def read(self, header: Header, cluster: str) -> None:
        for line, row in header.rows():
            place = Place(header.table.name, line)
            record = dict.fromkeys(COLUMNS, "") | {k: row[i] for k, i in header.columns.items()}
            if any(row[len(header.row.cells) :]):
                problem = "has more cells than the header; quote a cell that holds the separator"
                self.faults.append(place.fault(f"this row {problem}"))
            elif refusal := self._propose(place, record, cluster):
                self.faults.append(place.fault(refusal))

    def with_parents(self) -> list[Proposal]:
        """People name a parent by its id, or by its title if no other topic has that."""
        titles = {name: topic.title for name, topic in self._topics.items()}
        titles |= {name: each.fields["title"] for name, each in self.proposals.items()}
        named: dict[str, list[str]] = {}
        for name, title in titles.items():
            named.setdefault(title.casefold(), []).append(name)
        for proposal in self.proposals.values():
            parent = proposal.fields.get("parent", "")
            if parent not in titles and len(names := named.get(parent.casefold(), [])) == 1:
                proposal.fields["parent"] = names[0]
        return list(self.proposals.values())

    def _propose(self, place: Place, record: Record, default_cluster: str) -> str | None:
        """Take a row, or say why not."""
        address = cells.address(record["address"])
        name = cells.line(record["id"]) or self._at.get(address) or slug(record["title"])
        if not name or not record["title"]:
            return "this row has no title"
        if problem := id_problem(name):
            return f'id "{name}" {problem}'
        if name in self.proposals:
            first = self.proposals[name].place
            return f'id "{name}" is also given by {first.file}:{first.line}; give each its own'
        if not record["id"] and name in self._topics and address not in self._at:
            return f'the map has "{name}" at another address; to move it, give its id in a column'
        cluster = self._homes.get(name)
        typed = cells.line(record["cluster"] or ("" if cluster else default_cluster))
        if slug(typed) and not (cluster := self._cluster(typed)):
            return f'cluster "{typed}" would take the id of another, "{slug(typed)}"; rename it'
        if not cluster:
            return "this row has no cluster; fill in its cell, or give `--cluster NAME`"
        if (home := self._homes.get(name, cluster)) != cluster:
            return f'"{name}" is in cluster "{home.id}"; move it in the map\'s files first'
        self.proposals[name] = Proposal(place, cluster, self._fields(place, name, address, record))
        return None

    def _cluster(self, typed: str) -> Cluster | None:
        """None if it is new but its id is taken, as that of "C#" is by "C++"."""
        if _key(typed) not in self._clusters:
            new = name_cluster(typed)
            if _key(new.id) in self._clusters:
                return None
            self._clusters |= {_key(typed): new, _key(new.id): new}
        return self._clusters[_key(typed)]

    def _fields(self, place: Place, name: str, address: str, record: Record) -> Patch:
        present = self._topics.get(name)
        ring = record["ring"].lower()
        if ring not in ("", "core", "outer"):
            self.faults.append(place.fault(f'ring "{record["ring"]}" must be "core" or "outer"'))
            ring = ""
        # A query that differs only in case or spacing keeps the spelling that it first had.
        queries = {plain_query(query): query for query in (present.queries if present else ())}
        for query in cells.items(f"{record['main query']};{record['queries']}"):
            queries.setdefault(plain_query(query), query)
        former = map(cells.address, cells.items(record["former addresses"]))
        headings = cells.items(record["sections"])
        return cells.given(
            id=name,
            title=cells.line(record["title"]),
            address=address,
            ring="" if present and present.ring == ring else ring,
            parent=cells.line(record["parent"]),
            intent=cells.line(record["intent"]),
            queries=list(queries.values()),
            entities=cells.items(record["entities"]),
            sections=cells.sections(headings, present.sections if present else ()),
            former_addresses=list(dict.fromkeys(former)),
        )
