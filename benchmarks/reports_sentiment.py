"""The sentiment of `estate report entities --from`, beside VADER's, on sentences rated by people.

    python benchmarks/reports_sentiment.py DIR [SENTENCES]

DIR holds the `*_GroundTruth.txt` files of Hutto and Gilbert (ICWSM 2014), which are in the source
distribution of `vaderSentiment`. That package must be installed too.
"""

import random
import sys
import time
from pathlib import Path

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from estate.reports.sentiment import feelings

SETS = ("amazonReviewSnippets", "movieReviewSnippets", "nytEditorialSnippets", "tweets")


def named(value, margin):
    return "positive" if value >= margin else "negative" if value <= -margin else "neutral"


def main(folder, size=150):
    lexicon = SentimentIntensityAnalyzer()
    methods = {
        "estate": feelings,
        "VADER": lambda texts: [named(lexicon.polarity_scores(t)["compound"], 0.05) for t in texts],
    }
    print("set, method, same of three classes, opposite sign, CPU ms a sentence")
    for name in SETS:
        lines = Path(folder, f"{name}_GroundTruth.txt").read_text(errors="replace").splitlines()
        rows = [line.split("\t", 2) for line in random.Random(1).sample(lines, int(size))]
        # Raters gave whole numbers from -4 to 4, so a mean that rounds to 0 is neutral.
        truth = [named(float(rating), 0.5) for _, rating, _ in rows]
        for method, judge in methods.items():
            began = time.process_time()
            pairs = list(zip(truth, judge([text for *_, text in rows]), strict=True))
            each = (time.process_time() - began) * 1000 / len(rows)
            same = sum(a == b for a, b in pairs) / len(rows)
            opposite = sum({a, b} == {"positive", "negative"} for a, b in pairs) / len(rows)
            print(f"{name}, {method}, {same:.0%}, {opposite:.0%}, {each:.0f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
