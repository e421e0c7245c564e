"""Pages that answer 200 in place of the one asked for: bot checks, sign-ins and "not found".

A healthy page may be about any of these. What gives a stand-in away is that it is short and speaks
to its visitor about this very visit, so no single phrase decides.
"""

import re

from estate.domain.sources import Snapshot, SourceState
from estate.sources.elements import Element, text_of
from estate.sources.refusal import SourceError

_LONGEST = 3000  # characters of main text
_SHORT = 1200
_CURT = 400
_SEPARATOR = re.compile(r"\s+[-–—|·•»:]+\s+|[|!.…]\s+|:\s+")


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_WAIT_TITLE = _any(
    r"(just a|one|un) (moment|second|momento|instant)(,? please)?|(nur )?einen moment( bitte)?",
    r"please (wait|stand by)|(hold|hang) (on|tight)|one more step|almost there",
    r"attention required|pardon (our|the) interruption",
)
_BROWSER = _any(r"browser|navigateur|navegador|javascript|cookies|captcha|\b(ro)?bots?\b")
_WALL_TITLE = _any(
    _WAIT_TITLE.pattern,
    r"(429 )?too many requests",
    r"((error )?40[13] )?(access (is )?(denied|restricted|blocked)|forbidden|unauthori[sz]ed)",
    r"access to this (page|site) has been (denied|blocked)|(request )?(blocked|rejected)",
    r"(sorry, )?you('ve| have) been blocked|request unsuccessful|ddos-guard|client challenge",
    r"(security|browser|robot|bot|human) (check|checkpoint|verification)( required)?|captcha",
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
    r"(this|that|requested) (page|article|url)(?= (does|(is )?no longer|could|cannot|can't))",
    r"does(n't| not) exist|no longer (exists|available)|(can't|cannot|could(n't| not)) be found",
    r"(this|that|requested) (page|article|url)( \S+)? (has been|was) (removed|deleted|not found)",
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
_EXPLAINER = _any(
    r"^(how|why|what|when)\b|\b(fix(ing)?|guide|troubleshoot\w*|explained|understanding|means)\b",
    r"\b(404|error|challenge|not.found) (pages|errors|responses)\b|\bsoft 404|\bbot walls?\b",
)
_FORWARD = re.compile(r"""\s*\d+\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)""", re.IGNORECASE)
_QUOTED = re.compile(r'"[^"\n]*"|“[^”\n]*”')

_STAND_INS: tuple[tuple[SourceState, re.Pattern[str], re.Pattern[str], str], ...] = (
    ("blocked", _WALL_TITLE, _WALL_WORDS, "a check or a sign-in stands in its place"),
    ("missing", _MISSING_TITLE, _MISSING_WORDS, 'a "not found" page stands in its place'),
    ("unreachable", _DOWN_TITLE, _DOWN_WORDS, "an error page stands in its place"),
)


def refuse_stand_in(page: Snapshot, root: Element) -> None:
    """Raise if `page`, the main text of `root`, is not the document that was asked for."""
    if _EXPLAINER.search(page.title):
        return
    names = [text_of(element) for element in root.xpath("head/title | //h1")]
    names = [_plain(name) for name in (*names, page.text[:_CURT].partition("\n")[0])]
    # Below its apology, a missing page may list a whole site's latest posts.
    said = _said(page)[: _LONGEST if len(page.text) <= _LONGEST else _CURT // 2]
    curt = len(page.text) < _CURT
    for state, title, words, reason in _STAND_INS:
        remarks = len({found[0].lower() for found in words.finditer(said)})
        if state == "blocked":
            remarks += 2 * (curt and bool(root.xpath(_WALL_MARKUP)))
            remarks += _is_titled(_WAIT_TITLE, names) and bool(_BROWSER.search(said))
        if _is_titled(title, names):
            needed = 0 if len(page.text) < _CURT // 2 else 1
        else:
            needed = 2 if curt else 3 if len(page.text) < _SHORT else 5
        if remarks >= needed:
            titled = f', titled "{page.title[:80]}"' if page.title else ""
            raise SourceError(state, reason + titled)
    for meta in root.iter("meta") if curt else ():
        refreshes = meta.get("http-equiv", "").lower() == "refresh"
        if refreshes and (target := _FORWARD.match(meta.get("content", ""))):
            raise SourceError("missing", f"it only forwards to {target[1]}; list that instead")


def _plain(text: str) -> str:
    return " ".join(text.replace("’", "'").split())


def _is_titled(title: re.Pattern[str], names: list[str]) -> bool:
    """Whether one of a page's names says this and nothing else, apart from the site's name."""
    parts = (part for name in names for part in _SEPARATOR.split(name))
    return any(title.fullmatch(part.strip(" .…!?")) for part in parts)


def _said(page: Snapshot) -> str:
    """What a page says in its own voice. One that discusses such pages quotes them."""
    own = (page.text[b.start : b.end] for b in page.blocks if b.kind not in ("quote", "code"))
    return _plain(_QUOTED.sub(" ", "\n".join(own)))
