"""A transcript as the sentences that its subject said."""

import html
import re

from estate.files.tables import fold
from estate.reports.themes import Utterance
from estate.reports.voices import month_in, split

SUBTITLES = (".srt", ".vtt")
"""What meeting software saves."""

_NAME = r"[^\W\da-z_][\w.'-]*(?: [^\Wa-z_][\w.'-]*){0,2}"
_TIME = r"[\[(]?\d\d?(?::\d\d){1,2}[\])]?"
# "Ana: ", "[01:02] Ana: " or "Ana (01:02): ", and Otter's and Teams' "Ana Lee  1:02". A reader
# that joins a paragraph's lines leaves these after a full stop.
_TURN = re.compile(
    rf"(?:^|(?<=[.?!]) )(?:{_TIME} +)?({_NAME})(?: *{_TIME}:?|:)(?:\s+|$)", re.MULTILINE
)
_CUE = re.compile(r"^.*-->.*\n((?:.+\n?)*)", re.MULTILINE)
_ASKERS = {"interviewer", "moderator", "facilitator", "researcher", "question", "q"}


def from_subtitles(text: str) -> str:
    """The cues' words, with a line for each turn. A sentence may run over several cues."""
    parts, speaker = [], ""
    for cue in _CUE.findall("\n".join(text.splitlines())):
        words = html.unescape(re.sub("<[^>]*>", "", re.sub(r"<v\S* ([^>]+)>", r"\1: ", cue)))
        if (turn := _TURN.match(words)) and turn[1] == speaker:
            words = words[turn.end() :]
        elif turn:
            speaker, words = turn[1], f"\n\n{words}"
        parts.append(words.rstrip() + " ")
    return "".join(parts)


def interview(name: str, text: str) -> list[Utterance]:
    """Without speakers' names, questions, or an interviewer's words. `name` may hold a date."""
    opening, *turns = _TURN.split(text)
    spoken = zip(turns[::2], turns[1::2], strict=True)
    parts = [opening, *(said for who, said in spoken if fold(who) not in _ASKERS)]
    said = (each for part in parts for each in split(part) if not each.endswith("?"))
    month = month_in(name, day_first=None)
    return [Utterance(each, name, "comment", month) for each in said]
