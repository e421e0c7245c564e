"""The language of a text, when it is plainly not one that the model reads."""

import re
from functools import cache
from typing import Any

lazy from py3langid.langid import MODEL_FILE, LanguageIdentifier  # type: ignore[import-untyped]

# Frequent in English, and words of no other widely written language.
_ENGLISH = re.compile(
    r"\b(?:the|and|that|with|from|which|this|were|they|its|you|should|would|must|been|when|than"
    r"|does|their|each|into|about)\b",
    re.IGNORECASE,
)
_ACCENTED_NAME = re.compile(r"\b(?=\w*[À-ž])[A-ZÀ-Þ]\w+")
_SURE = 20
"""How many times likelier than English a language has to be. Names make short texts doubtful."""
_NAMES = dict(
    pair.split(":")
    for pair in """af:Afrikaans ar:Arabic bg:Bulgarian bn:Bengali ca:Catalan cs:Czech cy:Welsh
    da:Danish de:German el:Greek en:English es:Spanish et:Estonian fa:Persian fi:Finnish fr:French
    ga:Irish he:Hebrew hi:Hindi hr:Croatian hu:Hungarian hy:Armenian id:Indonesian is:Icelandic
    it:Italian ja:Japanese ka:Georgian ko:Korean lt:Lithuanian lv:Latvian ms:Malay nl:Dutch
    no:Norwegian pl:Polish pt:Portuguese ro:Romanian ru:Russian sk:Slovak sl:Slovenian sq:Albanian
    sr:Serbian sv:Swedish sw:Swahili ta:Tamil te:Telugu th:Thai tl:Tagalog tr:Turkish uk:Ukrainian
    ur:Urdu vi:Vietnamese zh:Chinese""".split()
)


def declared(tag: str) -> str | None:
    """The name of the language that a tag such as `pt-BR` stands for; None for English."""
    code = re.split("[-_]", tag.lower())[0]
    return None if code == "en" else _NAMES.get(code, f'the language "{tag}"')


def detected(text: str) -> str | None:
    """The name of a text's language; None for English, and when the text leaves it in doubt."""
    if len(_ENGLISH.findall(text)) * 25 >= len(text.split()):
        return None
    ranking = _identifier().rank(_ACCENTED_NAME.sub("", text))
    code, likelihood = ranking[0]
    return declared(code) if likelihood > _SURE * dict(ranking)["en"] else None


@cache
def _identifier() -> Any:
    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages(list(_NAMES))
    return identifier
