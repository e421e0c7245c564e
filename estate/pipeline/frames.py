"""The frame as the estate's files now stand."""

from estate.domain.releases import Frame, Label
from estate.domain.values import Digest, digest_bytes
from estate.pipeline.estate import Estate
from estate.site.frame_files import read_frame_files
from estate.site.templates import Templates


def current_frame(estate: Estate) -> tuple[Frame, dict[Digest, bytes]]:
    """The frame, and the bytes of its files."""
    topical_map, settings = estate.map, estate.settings.site
    files = read_frame_files(estate.site_folder)
    digests = {name: digest_bytes(data) for name, data in files.items()}
    frame = Frame(
        name=settings.name or topical_map.entity,
        entity=topical_map.entity,
        language=topical_map.language,
        url=settings.url,
        clusters=tuple(topical_map.clusters.values()),
        labels=tuple(
            (
                t.id,
                Label(t.cluster, t.ring, t.parent, t.modules, t.former_addresses, t.former_anchors),
            )
            for t in topical_map.topics.values()
        ),
        files=digests,
    )
    Templates(frame, files).check()
    return frame, {digests[name]: data for name, data in files.items()}
