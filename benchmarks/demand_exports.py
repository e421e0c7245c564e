"""How many exports are read as `expected.json` says.

python benchmarks/demand_exports.py FOLDER
"""

import json
import sys
from pathlib import Path

from estate.demand.exports import read_export
from estate.domain.errors import InputError


def differences(path, expected):
    try:
        export = read_export(path)
    except InputError as error:
        return [] if expected.get("refuse", "\0") in str(error) else [str(error)]
    rows = {
        each.query: {
            "query": each.query,
            "demand": each.volume if each.impressions is None else each.impressions,
            "high": each.volume_high,
            "previous_demand": each.previous_impressions,
            **{name: getattr(each, name) for name in ("clicks", "ctr", "position", "url")},
        }
        for each in export.figures
    }
    known = [row for row in rows.values() if row["demand"] is not None]
    found = {
        "source": export.provider,
        "queries": len(rows),
        "unknown": len(rows) - len(known),
        "total": sum(row["demand"] for row in known) if known else None,
        "total_high": sum(row["high"] or row["demand"] for row in known),
        "previous_total": sum(row["previous_demand"] or 0 for row in known),
        "estimated": any(each.estimated for each in export.figures),
        "refuse": None,
    }
    wrong = [f"{k} is {v}" for k, v in found.items() if k in expected and expected[k] != v]
    for spot in expected.get("spot", ()):
        if not spot.items() <= rows.get(spot["query"], {}).items():
            wrong.append(f"{spot} is {rows.get(spot['query'])}")
    return wrong


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    files = json.loads((folder / "expected.json").read_bytes())
    results = {name: differences(folder / name, expected) for name, expected in files.items()}
    for name, wrong in results.items():
        for each in wrong:
            print(f"{name}: {each}")
    print(f"{sum(not wrong for wrong in results.values())} of {len(files)} files match")
    sys.exit(any(results.values()))
