"""`sources/sources.yaml`: which sources each cluster may cite."""

from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import Annotated, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, model_validator

from estate.domain.errors import InputError, suggest
from estate.files.yaml import Schema, YamlFile
from estate.sources.names import is_url, origin, url_name

CATALOGUE = "sources.yaml"
DEMAND = "demand"


def _url(text: str) -> str:
    if text and not (is_url(text) and urlsplit(text).hostname):
        raise ValueError(f'"{text}" is not a web address; begin it with https://')
    if urlsplit(text).username is not None:
        raise ValueError("readers see a source's URL, so it cannot hold a name and password")
    return text


def _path(text: str) -> str:
    if is_url(text):
        raise ValueError(f'"{text}" is a web address; list it as `url:`')
    path = text.replace("\\", "/")
    if Path(path).parts[:1] == (DEMAND,):
        raise ValueError(f"{DEMAND}/ holds demand exports, which are never sources")
    return path


class Entry(Schema):
    notes: Annotated[str, AfterValidator(_path)] = ""
    """A file or folder of the owner's own words, relative to `sources/`."""
    path: Annotated[str, AfterValidator(_path)] = ""
    """A file or folder of anyone else's words, relative to `sources/`."""
    url: Annotated[str, AfterValidator(_url)] = ""
    """A page or document to fetch. Beside `notes` or `path`, where readers find those files."""
    sitemap: Annotated[str, AfterValidator(_url)] = ""
    """A sitemap or sitemap index, each of whose pages is a source."""
    publisher: str = ""
    """Whom quotations are attributed to."""

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        given = [key for key in ("notes", "path", "sitemap", "url") if getattr(self, key)]
        if not given:
            raise ValueError("an entry needs one of `notes:`, `path:`, `url:` and `sitemap:`")
        if len(given) > 1 and given not in (["notes", "url"], ["path", "url"]):
            raise ValueError(f"`{given[0]}:` and `{given[1]}:` each need an entry of their own")
        return self


class Catalogue(Schema):
    clusters: dict[str, tuple[Entry, ...]] = {}
    """Each cluster's id, and the sources that its topics may cite."""

    def vouches_for(self, url: str) -> bool:
        """Whether the owner listed this URL, by itself or through its own server's sitemap."""
        urls, servers = self._listed
        return url in urls or origin(url) in servers

    @cached_property
    def _listed(self) -> tuple[set[str], set[str]]:
        entries = [entry for entries in self.clusters.values() for entry in entries]
        urls = {url_name(entry.url) for entry in entries if not (entry.notes or entry.path)}
        return urls, {origin(entry.sitemap) for entry in entries if entry.sitemap}


def load_catalogue(folder: Path, clusters: Collection[str]) -> Catalogue:
    """The catalogue in an estate's `sources/`, for a map with these clusters."""
    file = YamlFile.read(folder / CATALOGUE, f"{folder.name}/{CATALOGUE}")
    listed = file.data.get("clusters") if isinstance(file.data, dict) else None
    unknown = [
        file.fault(f'cluster "{name}" is not in the map{suggest(name, clusters)}', "clusters", name)
        for name in (listed if isinstance(listed, dict) else ())
        if name not in clusters
    ]
    try:
        catalogue = file.validate(Catalogue)
    except InputError as error:
        raise InputError(*unknown, *error.faults) from error
    if unknown:
        raise InputError(*unknown)
    return catalogue
