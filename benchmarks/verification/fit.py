"""Fit the weights in `estate/verify/scoring.py`, and cross-validate the fitting.

python benchmarks/verification/fit.py CLAIMS.jsonl
"""

import sys
from zlib import crc32

import numpy as np
from sets import is_baseless, labelled, rates

from estate.domain.verdicts import Question
from estate.models import entailment
from estate.verify import paraphrase, scoring, verbatim
from estate.verify.reading import Reading, join

BASELESS_COST = 6
BASELESS_ALLOWED = 0.025
"""Under the 3% that is aimed at, since so few claims give a rough estimate."""


def fit(rows, weighed):
    """Logistic regression, moved to accept as much as the allowance of baseless claims permits."""
    scored = [(row, *weighed[row["id"]]) for row in rows if row["id"] in weighed]
    x = np.array([scoring.signals(reading, odds) for _, reading, odds in scored])
    y = np.array([row["supported"] for row, *_ in scored])
    cost = np.array([BASELESS_COST if is_baseless(row) else 1 for row, *_ in scored])
    weights = np.zeros(x.shape[1])
    for _ in range(25):
        p = 1 / (1 + np.exp(-x @ weights))
        weights += np.linalg.solve((x.T * cost * p * (1 - p)) @ x, x.T @ (cost * (y - p)))
    weights = weights.round(2)
    weights[-1] += 1
    allowed = BASELESS_ALLOWED * sum(map(is_baseless, rows))
    baseless = [pair for row, *pair in scored if is_baseless(row)]
    for _ in range(300):
        if sum(scoring.score(*pair, weights) >= scoring.THRESHOLD for pair in baseless) <= allowed:
            break
        weights[-1] -= 0.01
    return weights


def main(path):
    rows = labelled(path)
    questions = {row["id"]: Question(row["claim"], (row["source_text"],)) for row in rows}
    outcomes = {i: verbatim.settle(q) or paraphrase.screen(q) for i, q in questions.items()}
    readings = {i: outcome for i, outcome in outcomes.items() if isinstance(outcome, Reading)}
    odds = entailment.log_odds([(join(r.evidence), r.claim) for r in readings.values()])
    weighed = dict(zip(readings, zip(readings.values(), odds, strict=True), strict=True))

    def accepts(row, weights):
        if row["id"] not in weighed:
            return outcomes[row["id"]].supported
        return scoring.score(*weighed[row["id"]], weights) >= scoring.THRESHOLD

    print("weights:", tuple(fit(rows, weighed).round(2).tolist()))
    for name, fold in (
        ("ten folds, by subject", lambda row: crc32(row["context"].encode()) % 10),
        ("each set from the other two", lambda row: row["set"]),
    ):
        without = {k: fit([r for r in rows if fold(r) != k], weighed) for k in set(map(fold, rows))}
        print(f"{name}:", rates(rows, [accepts(row, without[fold(row)]) for row in rows]))


if __name__ == "__main__":
    main(sys.argv[1])
