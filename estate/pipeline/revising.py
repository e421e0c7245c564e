"""`estate revise`: send an article back with a note, and have that answered now."""

from estate.domain.articles import SentBack
from estate.domain.errors import InputError
from estate.pipeline import editing
from estate.pipeline.copies import copy_name, read_copy
from estate.pipeline.estate import Estate
from estate.pipeline.running import Outcome, run
from estate.pipeline.staff import Staff

LONGEST_NOTE = 4000


def revise(estate: Estate, topic: str, note: str, section: str = "") -> Outcome:
    """A signed revision stays signed, and served, until the new one is."""
    if not 0 < len(note := note.strip()) <= LONGEST_NOTE:
        raise InputError(
            f"--note should say what to change, in {LONGEST_NOTE:,} characters at most"
        )
    topic = estate.map.topic(topic).id
    Staff(estate).connect()
    seen = editing.refresh(estate, topic).copy
    if seen and read_copy(estate, topic) is None:
        raise InputError(f"{copy_name(estate, topic)} is gone; `estate run {topic}` brings it back")
    editing.send_back(estate, SentBack(topic, note, seen, section.strip().removeprefix("#")))
    return run(estate, [topic])
