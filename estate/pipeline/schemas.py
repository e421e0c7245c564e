"""The schema of each YAML file that an estate's owner types."""

from estate.files.yaml import Schema
from estate.pipeline.settings import Settings
from estate.sources.catalogue import Catalogue
from estate.topical_map.schema import ClusterSchema, MapSchema
from estate.writing.style import Style

SCHEMAS: dict[str, tuple[str, type[Schema]]] = {
    "settings": ("pipeline/estate.yaml", Settings),
    "style": ("pipeline/style.yaml", Style),
    "map": ("topical_map/map.yaml", MapSchema),
    "cluster": ("topical_map/CLUSTER.yaml", ClusterSchema),
    "sources": ("sources/sources.yaml", Catalogue),
}
"""By name, each with the file that it describes."""
