"""`estate report entities`: what an estate speaks of, or what interviews and comments do."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from estate.reports.picture import Colouring
from estate.reports.report import (
    Cell,
    Chart,
    Column,
    Figure,
    Report,
    Series,
    Table,
    Tone,
    plural,
    shown,
)
from estate.reports.theme_picture import TONES, theme_picture
from estate.reports.themes import Themes

_KINDS: dict[str, Tone] = {"sources": "c2", "pages": "c0", "queries": "c3"}
_PLACES: list[tuple[str, Tone]] = [
    ("on pages", _KINDS["pages"]),
    ("searched for, on no page", "bad"),
    ("in sources, on no page", "warn"),
]
_MOODS = [("mostly positive", "good"), ("mixed or neutral", "unknown"), ("mostly negative", "bad")]
_LEANING = 0.2
_ENOUGH = 5
"""The fewest sentences from which a theme is said to move."""


def entities_report(themes: Themes, mapped: Collection[str], caveat: str = "") -> Report:
    """Adds what it finds of each entity to the graph. `mapped` are those that the map names."""
    graph = themes.graph
    classes = {}
    for name, node in graph.nodes(data=True):
        said = [themes.utterances[at] for at in themes.current(themes.said[name])]
        kinds = Counter(each.kind for each in said)
        node.update(sources=kinds["source"], pages=kinds["page"], queries=kinds["query"])
        node.update(searches=round(sum(each.weight for each in said if each.kind == "query")))
        classes[name] = 0 if kinds["page"] else 1 if kinds["query"] else 2
    names = ["Sources", "Pages", "Queries", "Searches"]
    rows = {
        name: [*(node[each.lower()] for each in names), _points(themes, name), node["group"]]
        for name, node in graph.nodes(data=True)
    }
    names += ["Change", "Group"]
    table = Table(
        "Entities",
        ["Entity", *names, "In the map"],
        [(name, *row, "yes" if name in mapped else "no") for name, row in rows.items()],
        "Sources and pages count sentences. Change is in points of share, from the earlier half "
        "of the periods to the later.",
    )
    searched = [name for name in graph if graph.nodes[name]["searches"]]
    searched = sorted(searched, key=lambda name: -graph.nodes[name]["searches"])[:12]
    demand = [
        Series(label, [graph.nodes[n]["searches"] * (classes[n] == at) for n in searched], tone)
        for at, (label, tone) in enumerate(_PLACES[:2])
    ]
    unwritten = sorted((n for n in graph if classes[n]), key=lambda n: -graph.nodes[n]["searches"])
    lead = f"{plural(len(graph), 'entity', 'entities')} across sources, queries and pages."
    if not themes.utterances:
        lead = "There is no text yet. Run `estate run`."
    if unwritten:
        lead += f" On no page yet: {_quoted(unwritten[:3])}."
    figures = [
        Figure("Entities", len(graph), f"{sum(name in mapped for name in graph):,} in the map"),
        Figure("Pairs", graph.number_of_edges(), "named in one sentence"),
        Figure("On no page", len(unwritten), "but in sources or queries"),
        Figure("Periods", len(themes.periods), " to ".join(_ends(themes.periods))),
    ]
    leading = list(graph)[:12]
    kinds_ = [Series(k, [graph.nodes[n][k] for n in leading], tone) for k, tone in _KINDS.items()]
    colouring = Colouring("Coverage", _PLACES), classes
    return Report(
        "Entities",
        f"{lead}{_movement(themes)} {caveat}".strip(),
        [table, _pairs(themes), _shares(themes)],
        figures,
        [
            Chart("Most named", leading, kinds_),
            Chart("Most searched", searched, demand),
            *_over_time(themes),
        ],
        picture=theme_picture(themes, _facts(names, rows), colouring, {}, 40),
    )


def themes_report(themes: Themes, feelings: Mapping[int, str], caveat: str = "") -> Report:
    """Adds each theme's sentiment to the graph. `feelings` are by the place of their sentence."""
    graph = themes.graph
    rows: dict[str, list[Cell]] = {}
    classes = {}
    for name, node in graph.nodes(data=True):
        felt = Counter(feelings[at] for at in themes.said[name] if at in feelings)
        voices = len({themes.utterances[at].origin for at in themes.said[name]})
        node.update({feeling: felt[feeling] for feeling in TONES}, voices=voices)
        net = round((felt["positive"] - felt["negative"]) / felt.total(), 2) if felt else None
        node.update({} if net is None else {"sentiment": net})
        classes[name] = 1 if net is None or abs(net) < _LEANING else 0 if net > 0 else 2
        counts = (felt[feeling] if felt else None for feeling in TONES)
        rows[name] = [node["weight"], voices, *counts, net, _points(themes, name), node["group"]]
    names = ["Sentences", "Voices", *map(str.capitalize, TONES), "Sentiment", "Change", "Group"]
    table = Table(
        "Themes",
        ["Theme", *names],
        [(name, *row) for name, row in rows.items()],
        "A voice is one file or one row. Sentiment is the positive share less the negative, as a "
        "model reads them; read the sentences before you quote it.",
        "No phrase comes up twice.",
    )
    voices = len({each.origin for each in themes.utterances})
    lead = f"{plural(len(graph), 'theme')} from {plural(voices, 'voice')}."
    for place, words in ((2, "Most complained of"), (0, "Most praised")):
        feeling = list(TONES)[place]
        leaning = [name for name in graph if classes[name] == place]
        leaning.sort(key=lambda name: -graph.nodes[name][feeling])
        lead += f" {words}: {_quoted(leaning[:3])}." if leaning else ""
    overall = Counter(feelings.values())
    figures = [
        Figure("Voices", voices, plural(len(themes.utterances), "sentence")),
        Figure("Themes", len(graph), f"in {plural(sum(map(bool, themes.names)), 'sentence')}"),
        *(
            Figure(
                f.capitalize(),
                overall[f] / len(feelings) if feelings else None,
                "of those",
                "percent",
                TONES[f],
            )
            for f in ("positive", "negative")
        ),
    ]
    leading = list(graph)[:12]
    felt_ = [Series(f, [graph.nodes[name][f] for name in leading], t) for f, t in TONES.items()]
    colouring = Colouring("Sentiment", _MOODS), classes
    return Report(
        "Themes",
        f"{lead}{_movement(themes)} {caveat}".strip(),
        [table, _pairs(themes), _shares(themes), _sentences(themes, feelings)],
        figures,
        [Chart("Sentences by sentiment", leading if feelings else (), felt_), *_over_time(themes)],
        picture=theme_picture(themes, _facts(names, rows), colouring, feelings, 400),
    )


def _quoted(names: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)


def _ends(periods: Sequence[str]) -> list[str]:
    return sorted({*periods[:1], *periods[-1:]})


def _facts(names: Sequence[str], rows: Mapping[str, Sequence[Cell]]) -> dict[str, dict[str, str]]:
    return {name: dict(zip(names, map(shown, row), strict=True)) for name, row in rows.items()}


def _points(themes: Themes, name: str) -> float | None:
    change = themes.change(name)
    return None if change is None else round(100 * change, 1)


def _movers(themes: Themes) -> list[str]:
    moved = {name: abs(change) for name in themes.graph if (change := themes.change(name))}
    return sorted((n for n in moved if len(themes.said[n]) >= _ENOUGH), key=lambda n: -moved[n])


def _movement(themes: Themes) -> str:
    rising = [name for name in _movers(themes) if (themes.change(name) or 0) > 0]
    return f" Rising fastest: {_quoted(rising[:1])}." if rising else ""


def _over_time(themes: Themes) -> list[Chart]:
    series = [Series(name, themes.trends[name]) for name in _movers(themes)[:5]]
    return [
        Chart("Moving most", themes.periods, series, "lines", "percent", "Share of each period")
    ]


def _pairs(themes: Themes) -> Table:
    def example(a: str, b: str) -> str:
        return themes.utterances[themes.current(themes.together[min(a, b), max(a, b)])[0]].text

    edges = sorted(themes.graph.edges(data=True), key=lambda edge: -edge[2]["weight"])
    return Table(
        "Pairs",
        ["One", "Other", "Sentences", "Strength", Column("Example", "prose")],
        [(a, b, data["weight"], data["strength"], example(a, b)) for a, b, data in edges],
        "Strength is 1 for two that are never named apart.",
    )


def _shares(themes: Themes) -> Table:
    return Table(
        "Over time",
        ["Name", *(Column(period, "percent") for period in themes.periods)],
        [(name, *themes.trends[name]) for name in themes.graph if len(themes.periods) > 1],
        "The share of each period's sentences that name it. Queries count by their searches.",
        "This needs dates in two months or more.",
        known=len(themes.periods) > 1,
    )


def _sentences(themes: Themes, feelings: Mapping[int, str]) -> Table:
    return Table(
        "Sentences",
        ["From", "Month", "Themes", "Sentiment", Column("Sentence", "prose")],
        [
            (each.origin, each.month, "; ".join(names), feelings.get(at), each.text)
            for at, (each, names) in enumerate(zip(themes.utterances, themes.names, strict=True))
            if names
        ],
        "Each one that names a theme.",
    )
