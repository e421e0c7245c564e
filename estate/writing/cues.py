"""The English wording by which a sentence leans on text that an excerpt leaves behind."""

import re

OVERVIEWS = "overview introduction background purpose goals motivation importance use"
"""Words of the headings under which a source introduces its subject."""

_ELSEWHERE = re.compile(
    r"""
      \b(?:see|shown|described|listed|discussed|mentioned|outlined|explained|noted|defined|given
          |detailed|seen|found|provided|stated|as|the|steps?|examples?|list|sections?|links?)
        \s+(?:above|below|earlier|previously)\b(?!\s+(?:\d|the\b|an?\b))
    | \b(?:above|below)\s*(?:[.,:;)]|$|is\b|are\b|you\b|we\b) | ^(?:above|below)\b
    | \b(?:aforementioned|previous\s+(?:section|example|chapter))
    | \b(?:this|these|next|following|later|that|other)\s+(?:\w+\s+)?
        (?:page|document|doc|section|chapter|article|guide|recipe|tutorial|post|manual|appendix
          |playbook|readme|paper|video|link|blog)s?\b
    | \b(?:figure|diagram|image|picture|screenshot|chapter|section|table)\s+\d
    | \b(?:following|this)\s+(?:figure|diagram|image|picture|screenshot)
    | (?:^|[(,;]\s*|\b(?:please|also)\s+)
        (?:see|refer\s+to|(?<=please\s)read|check\s+out|read\s+more|visit)\b
    | \b(?:click|found|available|documented|described|more|listed)\s+here\b
    | \bfor\s+(?:more|further|additional)\s+(?:\w+\s+)?(?:info|details?|reading|examples|guidance)
    | \b(?:more|further)\s+(?:information|details|info)\s+(?:on|about|can|is)\b
    | \b(?:in|to|under|follow|at|see)\s+the\s+(?:\S+\s+){1,4}(?:section|chapter)\b(?!\s+of)
    | \b(?:is|are)\s+(?:\w+ly\s+)?(?:explained|documented|covered|discussed)\s+in\b
    | \b(?:learn|read)\s+more\b | https?://\S+\s*$ | \{[{%] | \bTODO\b
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ANNOUNCES = re.compile(
    r"""[:：]\s*$ | \b(?:the\s+following|as\s+follows|below|here\s+(?:is|are)|here['’]s
        |(?:the|this)\s+table|these\s+(?:steps|are))\b""",
    re.VERBOSE | re.IGNORECASE,
)
_KEPT_PROMISE = re.compile(r"[\w\s]*:\s+\S.*[^:\s]\s*$")
_REPLY = re.compile(
    r"(?:yes|no|sure|maybe|not\s+\w+|it\s+depends)[.,!;]|(?:\w+\s?){1,3}[.!]", re.IGNORECASE
)
_BACKWARD = re.compile(
    r"""
      ^[),;]
    | ^\W*(?:  # A pronoun. "It is wise to" has nothing to refer to.
        this|that|these|those|they|their|them|its|he|she|his|her|such|both|here|there(?=,)
        |which(?![^.]*\?)
        |it(?!(?:\s+is|['’]s|\s+can\s+be|\s+may\s+be)\s+(?:\w+\s+){1,3}(?:to|that)\b))\b
    | ^\W*(?:  # A connective.
        also|and|but|or|so|yet|then|thus|hence|however|therefore|otherwise|instead|again
        |additionally|furthermore|moreover|similarly|likewise|conversely|consequently|besides
        |alternatively|finally|lastly|next|now|second(?:ly)?|third(?:ly)?|another|nevertheless
        |for\s+(?:example|instance)|in\s+(?:addition|contrast|other\s+words|short|summary|turn)
        |as\s+(?:a\s+result|such|an\s+example)|on\s+the\s+other\s+hand|even\s+(?:so|then)
        |either\s+way|note\s+that|the\s+(?:former|latter|same|other|second|third|next|last))\b
    | ^\W*(?:[\w'’-]+,?\s+){1,7}(?:this|these|those(?!\s+(?:who|that))|(?<!as\s)such(?!\s+as))\b
    | ^\W*(?:\w+\s+){1,4}(?:also|too,|the\s+other)\b
    """,
    re.VERBOSE | re.IGNORECASE,
)
_REFERS = re.compile(
    r"\s*(?:\w+\s+)?(?:(?:cover|describe|explain|provide|contain)s?|discusses|lists|gives|has)\b"
    r".*\b(?:guid\w+|details?|information|examples?|overview|how\s+to)\b"
)
_ASIDE = re.compile(
    r"\b(?:templates?|examples?|samples?|conclusions?|summary|resources|references|further)\b",
    re.IGNORECASE,
)
_COUNTED = re.compile(r"\b(?:two|three|four|five|six|seven|eight|nine|ten|\d\d?)\b", re.IGNORECASE)
_STOP = re.compile(r"""[.!?。！？؟।]["'”’»)\]」』）]*$""")


def points_elsewhere(sentence: str) -> bool:
    """Whether it sends the reader to another part of its source, or away from it."""
    return bool(_ELSEWHERE.search(sentence))


def recommends(after_link: str) -> bool:
    """Whether the words after a link say only what can be read there."""
    return bool(_REFERS.match(after_link))


def is_aside(headings: str) -> bool:
    """Whether they mark a form to fill in, one instance, or a recap, rather than the account."""
    return bool(_ASIDE.search(headings))


def asks_what_it_is(question: str) -> bool:
    return bool(
        re.match(
            r"what\s+(?:is|are)\s+(?!the\b)|what\s+does\s.*\b(?:mean|state)\b",
            question,
            re.IGNORECASE,
        )
    )


def counts(lead_in: str) -> bool:
    """Whether it may say how many items follow."""
    return bool(_COUNTED.search(lead_in))


def announces(sentence: str) -> bool:
    """Whether it promises a list, a table or a listing."""
    found = _ANNOUNCES.search(sentence)
    # "Check the following: a, b and c." keeps its own promise.
    return bool(found and not _KEPT_PROMISE.match(sentence, found.end()))


def looks_back(sentence: str) -> bool:
    """Whether it makes sense only after the sentence before it."""
    return bool(_BACKWARD.search(sentence))


def is_reply(paragraph: str) -> bool:
    """Whether it begins as an answer that needs its question."""
    return bool(_REPLY.match(paragraph))


def carries_on(paragraph: str) -> bool:
    """Whether it goes on with a sentence that a listing interrupted."""
    return bool(
        re.match(r"(?:and|or|to|then|followed|where|which|with|into|in|for|if)\b", paragraph)
    )


def is_finished(sentence: str) -> bool:
    return bool(_STOP.search(sentence))


def lacks_only_a_stop(paragraph: str) -> bool:
    """People leave out a paragraph's last full stop. A short line without one is a label."""
    return paragraph[-1].isalnum() and len(paragraph.split()) >= 10 and not announces(paragraph)


def stands_alone(sentence: str) -> bool:
    """Whether it is complete with nothing after it."""
    return is_finished(sentence) and not announces(sentence)
