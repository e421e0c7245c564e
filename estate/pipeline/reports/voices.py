"""The themes of interviews or survey comments, which need no estate."""

import logging
from pathlib import Path

from estate.domain.errors import Fault, InputError
from estate.files.text import decode
from estate.reports.entities import themes_report
from estate.reports.interviews import SUBTITLES, from_subtitles, interview
from estate.reports.phrases import spread
from estate.reports.report import Report
from estate.reports.sentiment import feelings
from estate.reports.themes import Themes, Utterance
from estate.reports.voices import survey
from estate.sources import SourceError, read_file
from estate.sources.formats import format_of_name
from estate.sources.reading import file_bytes

JUDGED = 2000
"""The most sentences whose sentiment is read."""

log = logging.getLogger(__name__)


def of_voices(
    path: Path, column: str = "", date_column: str = "", *, sentiment: bool = True
) -> tuple[Report, Themes]:
    """The themes of a folder of interviews, of one, or of a table of comments."""
    if path.is_dir() or (_is_transcript(path) and not column):
        utterances, caveat = _interviews(path)
    else:
        utterances, caveat = survey(path, column, date_column)
    themes = Themes(utterances)
    naming = [at for at, names in enumerate(themes.names) if names and sentiment]
    places = [naming[at] for at in spread(len(naming), JUDGED)]
    texts = list(dict.fromkeys(utterances[at].text for at in places))
    felt: dict[str, str] = {}
    for start in range(0, len(texts), 100):
        log.info("Reading sentiment: %s sentences to go.", f"{len(texts) - start:,}")
        felt.update(zip(part := texts[start : start + 100], feelings(part), strict=True))
    if len(places) < len(naming):
        caveat += f" Sentiment is of {len(places):,} sentences, taken evenly from {len(naming):,}."
    judged = {at: felt[utterances[at].text] for at in places}
    return themes_report(themes, judged, caveat.strip()), themes


def _is_transcript(path: Path) -> bool:
    return bool(format_of_name(path.name)) or path.suffix.lower() in SUBTITLES


def _transcript(path: Path) -> str:
    if path.suffix.lower() in SUBTITLES:
        return from_subtitles(decode(file_bytes(path)))
    return read_file(path).text


def _interviews(path: Path) -> tuple[list[Utterance], str]:
    folder = path if path.is_dir() else path.parent
    found = sorted(path.rglob("*")) if path.is_dir() else [path]
    names = [file.relative_to(folder) for file in found if file.is_file()]
    # Word keeps a hidden twin of each document that is open.
    names = [n for n in names if not any(part.startswith((".", "~$")) for part in n.parts)]
    utterances: list[Utterance] = []
    faults, skipped = [], []
    for name in names:
        if not _is_transcript(name):
            skipped.append(str(name))
            continue
        try:
            utterances += interview(name.as_posix(), _transcript(folder / name))
        except SourceError as error:
            faults.append(Fault(str(folder / name), 0, str(error)))
    if not (utterances or faults):
        message = "holds no transcript in text, Word, PDF or subtitles; for a table, name its file"
        faults.append(Fault(str(path), 0, message))
    if faults:
        raise InputError(*faults)
    return utterances, f"Not read: {len(skipped):,}, such as {skipped[0]}." if skipped else ""
