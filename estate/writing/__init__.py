"""From a topic and its cluster's sources to a draft, and a judgement of what it is about."""

from estate.writing.assignment import assign
from estate.writing.extractive import ExtractiveWriter
from estate.writing.judge import LocalJudge
from estate.writing.library import Library
from estate.writing.research import BRIEF_VERSION, brief
from estate.writing.roles import Judge, Writer

__all__ = [
    "BRIEF_VERSION",
    "ExtractiveWriter",
    "Judge",
    "Library",
    "LocalJudge",
    "Writer",
    "assign",
    "brief",
]
