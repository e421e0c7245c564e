"""A model's proposals: files that nothing reads until the owner has edited and accepted them."""

from pathlib import Path
from typing import Any, NamedTuple

import yaml

from estate.domain.addresses import slug
from estate.domain.errors import EstateError, InputError, suggest
from estate.domain.topics import Cluster
from estate.files.atomic import write_atomically
from estate.files.text import read_utf8
from estate.files.yaml import Schema, YamlFile
from estate.pipeline.estate import SETTINGS, Estate
from estate.pipeline.snapshots import take_snapshots
from estate.pipeline.staff import Staff
from estate.sources import SourceError
from estate.sources.catalogue import CATALOGUE, Catalogue, load_catalogue
from estate.sources.names import is_url, url_name
from estate.topical_map import cells
from estate.topical_map.add import classify
from estate.topical_map.amend import amend, has_aliases, render
from estate.topical_map.edit import Proposal, editable_entries, name_cluster, plan_edit
from estate.topical_map.entries import Place
from estate.topical_map.schema import Text, TopicSchema
from estate.writing.remote import proposer
from estate.writing.remote.post import Post
lazy from estate.sources.remote import Wanted, read_remote

FOLDER = "proposals"
_GUIDE = "# Proposed by a model. Change or delete what you like, then: estate propose accept {}\n"


class ProposedSource(Schema):
    url: Text
    publisher: str = ""
    why: str = ""


class ProposalFile(Schema):
    cluster: Text
    title: str = ""
    topics: tuple[TopicSchema, ...] = ()
    sources: tuple[ProposedSource, ...] = ()


class Proposed(NamedTuple):
    name: str
    file: str
    lines: list[str]


class Accepted(NamedTuple):
    topics: list[str]
    sources: list[str]
    refused: dict[str, str]
    """Each URL that could not be read, and why. It stays out of the catalogue."""


def propose_sources(estate: Estate, cluster: str) -> Proposed:
    clusters = estate.map.clusters
    if cluster not in clusters:
        raise InputError(f'cluster "{cluster}" is not in the map{suggest(cluster, clusters)}')
    path, listed = _vacant(estate, f"{cluster}-sources"), _listed(estate, cluster)
    ideas = proposer.propose_sources(
        _post(estate, "sources"), estate.map, clusters[cluster], listed
    )
    new = {idea.url.strip(): cells.line(idea.why) for idea in ideas if is_url(idea.url.strip())}
    rows = [cells.given(url=url, why=why) for url, why in new.items() if url not in listed]
    if not rows:
        raise EstateError("the model proposed no URL that is not listed already")
    return _write(path, {"cluster": cluster, "sources": rows}, [row["url"] for row in rows])


def propose_cluster(estate: Estate, subject: str) -> Proposed:
    cluster = name_cluster(cells.line(subject))
    if not cluster.id or cluster.id in estate.map.clusters:
        raise InputError(f'"{subject}" does not name a new cluster')
    path, rows = _vacant(estate, cluster.id), {}
    for idea in proposer.propose_topics(_post(estate, "cluster"), estate.map, cluster.title):
        if (name := slug(idea.title)) and name not in estate.map.topics:
            rows[name] = _fields(estate, cluster, idea)
    if not rows:
        raise EstateError("the model proposed no topic that is not in the map already")
    patch = {"cluster": cluster.id, "title": cluster.title, "topics": list(rows.values())}
    return _write(path, patch, [f"{row['address']}  {row['title']}" for row in rows.values()])


def accept(estate: Estate, name: str) -> Accepted:
    """Add a proposal's topics to the map, and those of its URLs that can be read to the sources."""
    known = {path.stem: path for path in (estate.root / FOLDER).glob("*.yaml")}
    if (path := known.get(Path(name).name.removesuffix(".yaml"))) is None:
        raise InputError(f'{FOLDER}/ has no proposal "{name}"{suggest(name, known)}')
    file = YamlFile.read(path, f"{FOLDER}/{path.name}")
    proposal = file.validate(ProposalFile)
    if proposal.topics:
        new = Cluster(proposal.cluster, proposal.title or proposal.cluster)
        cluster = estate.map.clusters.get(new.id, new)
        rows = [
            Proposal(Place(file.name, file.line("topics", at)), cluster, {"id": row["id"]} | row)
            for at, row in enumerate(file.data["topics"])
        ]
        if taken := [topic.id for topic in proposal.topics if topic.id in estate.map.topics]:
            raise InputError(
                f"{file.name}: the map already has {', '.join(taken)}; rename or delete"
            )
        plan_edit(estate.map_folder, editable_entries(estate.map_folder), rows).apply()
    elif proposal.cluster not in estate.map.clusters:
        raise InputError(file.fault(f'cluster "{proposal.cluster}" is not in the map', "cluster"))
    added, refused = _add_sources(Estate(estate.root), proposal)
    path.unlink()
    return Accepted([topic.id for topic in proposal.topics], added, refused)


def _add_sources(estate: Estate, proposal: ProposalFile) -> tuple[list[str], dict[str, str]]:
    listed = _listed(estate, proposal.cluster)
    entries = {url_name(s.url): s for s in proposal.sources if s.url not in listed}
    # A model chose these, so none may lead to a private address, as a listed URL may.
    outcomes = read_remote([Wanted(url, listed=False) for url in entries], estate.executor)
    refused = {o.source: str(o.result) for o in outcomes if isinstance(o.result, SourceError)}
    added = [url for url in entries if url not in refused]
    if added:
        path, name = estate.sources_folder / CATALOGUE, f"sources/{CATALOGUE}"
        rows = [cells.given(url=url, publisher=entries[url].publisher) for url in added]
        text, patch = read_utf8(path, name), {"clusters": {proposal.cluster: rows}}
        if has_aliases(text):
            raise InputError(f"{name} reuses text by `*`, so it cannot be edited; write it out")
        blank = yaml.compose(text, yaml.CBaseLoader) is None
        text = f"{text}\n{render(patch)}" if blank else amend(text, patch)
        YamlFile(text, name).validate(Catalogue)
        write_atomically(path, text.encode())
        take_snapshots(estate, [proposal.cluster])
    return added, refused


def _listed(estate: Estate, cluster: str) -> set[str]:
    catalogue = load_catalogue(estate.sources_folder, estate.map.clusters)
    return {entry.url for entry in catalogue.clusters.get(cluster, ()) if entry.url}


def _post(estate: Estate, prompt: str) -> Post:
    stages = estate.settings.stages
    if not (name := stages.propose or stages.draft):
        raise InputError(f"{SETTINGS}: proposals need a model; name one as `stages.propose`")
    staff = Staff(estate, stages.model_copy(update={"draft": name}))
    return staff.post(name, getattr(staff.prompts, prompt), topic="")


def _fields(estate: Estate, cluster: Cluster, idea: proposer.TopicIdea) -> dict[str, Any]:
    _, topic = classify(estate.map, idea.title, new_cluster=cluster.title, intent=idea.intent)
    sections = {slug(each.heading): each for each in idea.sections}
    return cells.given(
        id=topic.id,
        title=topic.title,
        address=topic.address,
        intent=topic.intent,
        queries=list(filter(None, map(cells.line, idea.queries))),
        sections=[
            cells.given(anchor=at, heading=cells.line(each.heading), intent=cells.line(each.intent))
            for at, each in sections.items()
            if at
        ],
    )


def _vacant(estate: Estate, name: str) -> Path:
    if (path := estate.root / FOLDER / f"{name}.yaml").exists():
        raise InputError(f"{FOLDER}/{path.name} is still open; accept it or delete it first")
    return path


def _write(path: Path, patch: dict[str, Any], lines: list[str]) -> Proposed:
    write_atomically(path, (_GUIDE.format(path.stem) + render(patch)).encode())
    return Proposed(path.stem, f"{FOLDER}/{path.name}", lines)
