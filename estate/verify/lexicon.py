"""The closed classes of English words that the exact checks know about."""

import re


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _groups(text: str) -> dict[str, str]:
    """Each word of each comma-separated group, with the group's first word."""
    return {word: group.split()[0] for group in text.split(",") for word in group.split()}


PRONOUNS = _set("he she it they his her its their")
FUNCTION_WORDS = PRONOUNS | _set(
    """him them this these those such
    a an the that and or but so as than then also too of to in on at by for from with into onto
    about upon within via per be am is are was were been being do does did doing done have has had
    having will would shall i me my we us our you your there here which who whom whose what when
    where while how why whether if because since thus therefore hence however although though yet
    additionally furthermore moreover itself themselves himself herself other another each any
    both either very just up out not can could may might should 's 'd"""
)
CONTRACTIONS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'m": "am", "&": "and"}

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_ORDINALS = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
TENS = {word: 20 + 10 * place for place, word in enumerate(_TENS.split())}
NUMBERS = TENS | {
    word: value
    for series in (_SMALL, _ORDINALS)
    for value, word in enumerate(series.split())
    if word != "second"  # More often a unit.
}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
SCALES |= {"trillion": 10**12, "bn": 10**9}
NUMBERS |= {word: value for word, value in SCALES.items() if word != "bn"}

AMERICAN = {"our": "or", "is": "iz", "ys": "yz", "tre": "ter"}
BRITISH = re.compile(
    r"(?<=\w{3})(?:our(?=s?$|ed$|ing$|able$|al$|ite$)|[iy]s(?=e[sdr]?$|ing$|ations?$)|tre(?=s?$))"
)

MONTHS = _groups(
    """january jan, february feb, march, april apr, may, june jun, july jul, august aug,
    september sep sept, october oct, november nov, december dec"""
)
BASE_FORMS = MONTHS | _groups(
    """be am is are was were been, have has had, do does did done, will wo, can ca,
    become became, begin began begun, break broke broken, bring brought, build built, buy bought,
    catch caught, child children, choose chose chosen, come came, die died dies dying death,
    draw drew drawn, drive drove driven, eat ate eaten, fall fell fallen,
    feed fed, feel felt, fight fought,
    find found, fly flew flown, foot feet, freeze froze frozen, get got, give gave given,
    go goes went gone, grow grew grown, hide hid hidden, hold held, keep kept, know knew known,
    lead led, leave left, lose lost, make made, man men, mean meant, meet met, pay paid,
    person people, rise rose risen, run ran, say said, see saw seen, seek sought, sell sold,
    send sent, show shown, sing sang sung, speak spoke spoken, spend spent, stand stood,
    take took taken, teach taught, tell told, think thought, throw threw thrown, wear wore worn,
    win won, woman women, write wrote written, percent %, dollar $, euro €, pound £, yen ¥,
    degree °"""
)

UNITS = _groups(
    """percent % per-cent pct, percentage-point pp, dollar $ usd, euro € eur, pound £ gbp lb lbs,
    yen ¥, cent, penny pence, nanosecond ns, microsecond μs, millisecond ms, second s sec,
    minute min, hour h hr, day, week wk, fortnight, month, quarter, year yr, decade,
    century centuries, nanometre nanometer nm, micrometre micrometer μm micron,
    millimetre millimeter mm, centimetre centimeter cm, metre meter m, kilometre kilometer km,
    inch inches, foot feet ft, yard yd, mile mi, acre, hectare ha, microgram mcg μg, milligram mg,
    gram g, kilogram kilo kg, tonne, ton, ounce oz, millilitre milliliter ml, litre liter l,
    gallon gal, pint, cup, teaspoon tsp, tablespoon tbsp, celsius c centigrade, fahrenheit f,
    kelvin, bit, byte, kilobyte kb, megabyte mb, gigabyte gb, terabyte tb, kib, mib, gib, kbps,
    mbps, gbps, hertz hz, kilohertz khz, megahertz mhz, gigahertz ghz, watt w, kilowatt kw,
    megawatt mw, gigawatt gw, wh, kwh, mwh, volt v, amp ampere, mph, kph, knot, psi, kpa,
    calorie cal, kilocalorie kcal, am, pm, bc bce, ad ce"""
)
CURRENCIES = _set("$ € £ ¥ usd eur gbp")

NEGATIONS = _set("not no never none neither nor nobody nothing nowhere without non")
IMPLIED_NEGATIONS = _set(
    """lack fail avoid prevent unable refuse forbid forbidden prohibit ban deny stop rather instead
    free absent absence exclude omit except unless impossible hardly cease ignore only until"""
)
"""Words that can stand for a negation, but need none in return."""

HEDGES = (
    # How sure the source is.
    _set(
        """may might could possibly perhaps maybe probably likely unlikely potentially apparently
        presumably seem seems seemed appear appears appeared suggest suggests suggested allegedly
        alleged reportedly supposedly arguably believed rumoured rumored claimed expected"""
    ),
    # How often it holds.
    _set(
        """often usually sometimes typically generally normally commonly frequently occasionally
        rarely seldom mostly mainly largely partly partially primarily tend tends some most many
        few several"""
    ),
    # How exact a figure is.
    _set("about around approximately roughly nearly almost estimated circa"),
    # Whether a figure is only a bound.
    _set("than least over under up"),
)
HEDGE_EQUIVALENTS = (
    _set("can possible probable potential chance thought said believe think according expect"),
    _set("can may might common typical usual frequent majority general rule times rare part"),
    _set("some estimate close approx or"),
    _set("or minimum maximum most within above below exceeds exceed beyond during > < ≤ ≥"),
)
"""For each kind of hedge, other words that keep its sense in a paraphrase."""

FILLERS = _set(
    """example instance fact indeed instead order total year month city amount number process known
    called named located situated actually simply able"""
)
"""Words that a writer adds for the flow of a sentence, and that add no fact."""
TRANSITION = re.compile(
    r"(?:In (?:addition|short|summary|conclusion|fact|contrast|other words)"
    r"|For (?:example|instance)|However|Also|Additionally|Moreover|Furthermore|Finally|Lastly"
    r"|Overall|Similarly|Likewise|Indeed|Ultimately|On the other hand), (?=\w)"
)
"""An opening that only ties two sentences. "Therefore" claims a cause, so is not one."""
CONDITIONS = _set("if unless except only until provided assuming")
DOUBTS = _set(
    """claim claims claimed allege alleges alleged believe believes believed think thought deny
    denies denied doubt doubts myth misconception rumour rumor false untrue wrongly falsely
    suppose imagine whether"""
)
"""Words by which a source reports a statement without making it."""

CHANGES = [
    (_set(source), _set(claim))
    for one, other in (
        ("before until prior earlier", "after since later"),
        ("more over above exceeds greater higher >", "less fewer under below lower <"),
        ("least minimum", "most maximum"),
        ("inside within", "outside beyond"),
        ("he his him", "she her"),
        ("up", "down"),
        ("and", "or"),
        ("by from", "to"),
    )
    for source, claim in ((one, other), (other, one))
] + [
    (_set("some few several many most often usually sometimes"), _set("all every always each")),
    (_set("some few several sometimes occasionally rarely"), _set("most usually often")),
    (_set("may might can could should"), _set("must will always")),
]
"""Small words of a source, and those that change the fact though the model barely notices."""
