"""Pages that answer 200 in place of the one asked for: bot checks, sign-ins and "not found".

A healthy page may be about any of these. What gives a stand-in away is that it is short and speaks
to its visitor about this very visit, so no single phrase decides.
"""

import re

from estate.domain.sources import Snapshot, SourceState
from estate.sources.elements import Element, text_of
from estate.sources.refusal import SourceError

_LONGEST = 3000  # characters of main text
_CURT = 400
_SEPARATOR = re.compile(r"\s+[-–—|·•»:]+\s+|[|!.…]\s+|:\s+")


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_WALL_TITLE = _any(
    r"(just a|one|un) (moment|second|momento|instant)(,? please)?",
    r"(please (wait|stand by)|hold (on|tight)|one more step|einen moment("
    r" bitte)?|nur einen moment)",
    r"(attention required|pardon (our|the) interruption|too many requests)",
    r"((error )?40[13] )?(access (is )?(denied|restricted|blocked)|forbidden|unauthori[sz]ed)",
    r"access to this (page|site) has been (denied|blocked)|(request )?(blocked|rejected)",
    r"(sorry, )?you('ve| have) been blocked|request unsuccessful|ddos-guard|client challenge",
    r"((security|browser|robot|bot|human) )?(check|checkpoint|verification)( required)?|captcha",
    r"(checking|verifying) (your (browser|connection)|you are human).*|vercel security checkpoint",
    r"(are you|(please )?(verify|confirm|making sure)( that)? you('re| are)( not)?)( a)?"
    r" (ro)?(bot|human)",
    r"(please )?(sign|log) ?in( required| to (continue|your account))?|subscribe to"
    r" (read|continue)",
    r"(please )?enable (javascript|cookies)|javascript is (required|disabled)|before you"
    r" continue.*",
)
_WALL_WORDS = _any(
    r"(check|verify|review|test)(ing)? (the security of )?your (browser|connection|request)",
    r"your browser (must|needs to|has to|will) (pass|complete|redirect|be (checked|verified))",
    r"(verify|confirm|prove|sure|check|show)(ing)?( that)? you('re| are)( not)?( a)?"
    r" (real|human|person|robot|bot)",
    r"(enable|turn on|allow) (javascript|js|cookies)\b",
    r"you('ll| will) be (automatically )?(redirected|taken|forwarded)",
    r"(unusual|suspicious|automated) (traffic|activity|requests) from your",
    r"(you('ve| have)|your (request|access|ip( address)?) (has|was))"
    r" (been )?(blocked|denied|rejected)",
    r"you do(n't| not) have (permission|access) to",
    r"(complete|solve|pass) (the|this|a) (\w+ ){0,2}(check|captcha|challenge)|press (and|&) hold",
    r"(sign in|log in|subscribe|register) to (continue|read|view|keep reading)",
    r"\b(ray|incident|support) id\b|this process is automatic|made us think you were a bot",
)
_WALL_MARKUP = (
    "//input[@type='password'] | //*[@id='challenge-form' or @id='px-captcha'"
    " or @id='challenge-error-text' or @id='anubis_challenge']"
    " | //iframe[contains(@src, 'captcha-delivery.com') or contains(@src, '_Incapsula_Resource')]"
)
_MISSING_TITLE = _any(
    r"((http )?error )?4(04|10)( error| gone)?|(oops|whoops|uh[- ]oh|sorry)",
    r"((oops|sorry),? )?((error )?404 )?((page|file|article|content|document|post) )?not"
    r" found( \(?404\)?)?",
    r"(sorry, )?((this|that|the) )?(page|article|content) (is |has been |was )?"
    r"(missing|unavailable|removed|not available|no longer (exists|available)|does(n't| not) exist"
    r"|(can't|cannot|could(n't| not)) be found)",
    r"(sorry, )?we (can't|cannot|could(n't| not)) find (that|this|the) page.*",
    r"nothing (was )?(found|here)|no such page|(this )?domain (is )?for sale",
    r"seite nicht gefunden|page (introuvable|non trouvée)|p[áa]gina (no encontrada|não encontrada"
    r"|non trovata|niet gevonden)|страница не найдена|ページが見つかりません",
)
_MISSING_WORDS = _any(
    r"(page|article|content|file|url|resource) (that )?you('re| are| were|'ve| have)? ?"
    r"(looking for|requested|asked for|wanted|(tried|trying) to)",
    r"(we|sorry,? we|seems we) (can't|cannot|could(n't| not)|were unable to)"
    r" (seem to )?(find|locate)",
    r"(this|that|the requested) (page|article|url)( \S+)?"
    r" (does(n't| not) exist|(is |was )?no longer"
    r"|(has been|was) (moved|removed|deleted|not found)|(can't|cannot|could(n't| not)) be found)",
    r"nothing was found at this|(may|might) have been (moved|removed|deleted|renamed)",
    r"(go|head|return) (back )?to (the|our) home ?page|(check|double-check) the (url|address)",
)
_DOWN_TITLE = _any(
    r"((error )?50[0-4] )?(internal server error|bad gateway|service (temporarily )?unavailable)",
    r"(site |website )?(is )?(down for|under|undergoing) maintenance|we'll be"
    r" (right )?back( soon)?",
    r"database error|error establishing a database connection",
)
_DOWN_WORDS = _any(r"try again (later|in a)", r"we('re| are) (currently )?(down|performing)")
_QUOTED = re.compile(r'"[^"\n]*"|“[^”\n]*”')

_STAND_INS: tuple[tuple[SourceState, re.Pattern[str], re.Pattern[str], str], ...] = (
    ("blocked", _WALL_TITLE, _WALL_WORDS, "a check or a sign-in stands in its place"),
    ("missing", _MISSING_TITLE, _MISSING_WORDS, 'a "not found" page stands in its place'),
    ("unreachable", _DOWN_TITLE, _DOWN_WORDS, "an error page stands in its place"),
)


def refuse_stand_in(root: Element, page: Snapshot) -> None:
    if len(page.text) > _LONGEST:
        return
    names = [_plain(text_of(element)) for element in root.xpath("head/title | //h1")]
    names += [_plain(page.text[b.start : b.end]) for b in page.blocks[:1] if b.kind == "heading"]
    said = _said(page)
    curt = len(page.text) < _CURT
    for state, title, words, reason in _STAND_INS:
        named = any(_is_only(title, name) for name in names)
        remarks = len({found[0].lower() for found in words.finditer(said)})
        marked = state == "blocked" and bool(root.xpath(_WALL_MARKUP))
        if 2 * named + min(remarks, 3) + 2 * (marked and curt) + curt >= 3:
            raise SourceError(
                state, f'{reason}, titled "{page.title[:80]}"' if page.title else reason
            )


def _plain(text: str) -> str:
    return " ".join(text.replace("’", "'").split())


def _is_only(title: re.Pattern[str], name: str) -> bool:
    """Whether a title says this and nothing else, apart from a site's name."""
    return any(title.fullmatch(part.strip(" .…!?")) for part in _SEPARATOR.split(name))


def _said(page: Snapshot) -> str:
    """What a page says in its own voice. One that discusses such pages quotes them."""
    own = (page.text[b.start : b.end] for b in page.blocks if b.kind not in ("quote", "code"))
    return _plain(_QUOTED.sub(" ", "\n".join(own)))
