"""Which table of an export holds the queries, and which of its columns holds what."""

import re
from collections.abc import Callable
from itertools import islice, pairwise

from estate.demand.numbers import count
from estate.files.tables import TOP, Header, Row, Table, find_header, fold

_COLUMNS = {
    "query": [
        *("keyword", "top queries", "query", "queries", "keywords", "search query"),
        *("search queries", "search term", "search terms", "keyword phrase", "phrase", "term"),
        *("häufigste Suchanfragen", "Suchanfrage", "Suchbegriff", "mot clé", "mots clés"),
        *("requêtes les plus fréquentes", "requête", "consultas principales", "consulta"),
        *("palabra clave", "palavra-chave", "parola chiave", "zoekwoord", "キーワード"),
    ],
    "impressions": ["impr.", "Impressionen", "impresiones", "impressioni", "impressões"],
    "clicks": ["URL clicks", "Klicks", "clics", "clic", "cliques"],
    "volume": [
        *("volume", "search volume", "avg. monthly searches", "specific monthly volume"),
        *("monthly volume", "monthly search volume", "monthly searches", "searches", "vol"),
        *("average monthly searches", "Suchvolumen", "volumen", "volume de recherche"),
        *("durchschnittl. Suchanfragen pro Monat", "nombre moy. de recherches mensuelles"),
        *("promedio de búsquedas mensuales", "月間平均検索ボリューム"),
    ],
    "low": ["min search volume", "min monthly volume", "min volume"],
    "high": ["max search volume", "max monthly volume", "max volume"],
    "position": ["current position", "avg. position", "average position", "posición", "rank"],
    "url": ["current URL", "page", "landing page", "ranking URL"],
    "intent": ["intents", "keyword intents", "search intent"],
    "date": ["day"],
    "country": [],
    "device": ["device category"],
}

# Search Console's comparisons put the period before a heading, and Moz puts the site there.
_ENDINGS: dict[str, str | tuple[str, ...]] = {
    "impressions": "impressions",
    "clicks": "clicks",
    "position": ("position", "toprank"),
    "url": "toprankingurl",
}

# Search Console translates its headings, but never moves a column. By the table's width:
_SHAPES = {
    5: {"query": 0, "clicks": 1, "impressions": 2, "position": 4},
    9: {"query": 0, "clicks": 1, "impressions": 3, "previous_impressions": 4, "position": 7},
}

_PROVIDERS = {
    "avgmonthlysearches": "keyword-planner",
    "minmonthlyvolume": "moz",
    "parentkeyword": "ahrefs",
    "kd": "ahrefs",
    "keyworddifficulty": "semrush",
    "avgposition": "bing",
}

MEASURES = {"impressions", "volume", "low"}
"""The columns that say how much demand there is."""

_HEADINGS = {fold(each) for name, others in _COLUMNS.items() for each in (name, *others)}
_QUERY_HEADINGS = {fold(heading) for heading in _COLUMNS["query"]}
_URL = re.compile(r"https?://\S+|/\S*")
_DATE = re.compile(r"\d{1,4}[-./]\d{1,2}[-./]\d{1,4}")


def query_headers(tables: list[Table]) -> list[Header]:
    """The header of every table of queries."""
    if named := [header for table in tables if (header := _named(table))]:
        return named
    shaped = (header for table in tables if (header := console_header(table)))
    return list(islice((header for header in shaped if subject(header) == "queries"), 1))


def console_header(table: Table) -> Header | None:
    """The header of any of Search Console's tables, known by the shape of the rows below it."""
    top = list(islice(table, TOP))
    for row, below in pairwise(top):
        width = len(row.cells) - next(i for i, cell in enumerate(row.cells[::-1]) if cell)
        columns = _SHAPES.get(width)
        if columns and not _is_console_row(row, columns) and _is_console_row(below, columns):
            return Header(table, row, columns)
    return None


def subject(header: Header) -> str:
    """What the first column of a Search Console table lists."""
    cells = [row.cells[0] for row in islice(header.rows(), TOP)]

    def mostly(test: Callable[[str], object]) -> bool:
        return sum(bool(test(cell)) for cell in cells) > len(cells) / 2

    if mostly(is_url):
        return "pages"
    if mostly(_DATE.match):
        return "dates"
    # Search Console writes queries in lower case, and everything else with a capital.
    return "countries or devices" if mostly(lambda cell: cell[:1].isupper()) else "queries"


def provider(header: Header) -> str:
    headings = {fold(cell) for cell in header.row.cells}
    known = (name for heading, name in _PROVIDERS.items() if heading in headings)
    return next(known, "search-console" if "impressions" in header.columns else "table")


def heads_queries(cell: str) -> bool:
    return fold(cell) in _QUERY_HEADINGS


def are_headings(cells: list[str]) -> bool:
    return any(map(heads_queries, cells)) and len(_HEADINGS & set(map(fold, cells))) > 1


def is_url(cell: str) -> bool:
    return bool(_URL.fullmatch(cell))


def _named(table: Table) -> Header | None:
    header = find_header(table, _COLUMNS, required=["query"])
    if header is None:
        return None
    columns = dict(header.columns)
    headings = [fold(cell) for cell in header.row.cells]
    for name, ending in _ENDINGS.items():
        places = [place for place, heading in enumerate(headings) if heading.endswith(ending)]
        # Keyword Planner's "Organic average position" and the like are not the query's own.
        if places and name not in columns and ("volume" not in columns or "low" in columns):
            columns[name] = places[0]
            if name == "impressions" and len(places) > 1:
                columns["previous_impressions"] = places[1]
    if not columns.keys() & MEASURES:
        return console_header(table) or Header(table, header.row, columns)
    return Header(table, header.row, columns)


def _is_console_row(row: Row, columns: dict[str, int]) -> bool:
    """Whether the column before the position is the clicks as a share of the impressions."""
    try:
        clicks, impressions = (
            count(row.cells[columns[name]]) for name in ("clicks", "impressions")
        )
        written = row.cells[columns["position"] - (2 if "previous_impressions" in columns else 1)]
        rate = float(written.replace("%", "").replace(",", ".")) / (100 if "%" in written else 1)
    except ValueError, IndexError:
        return False
    return clicks is not None and abs(clicks / (impressions or 1) - rate) < 0.01
