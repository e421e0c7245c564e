"""The same models under `transformers`. Run it with a Python that has that and PyTorch.

python peer.py claims MODEL COMMIT CLAIMS.jsonl    each claim's best score over its source's chunks
python peer.py logits MODEL COMMIT < PAIRS.json    the reference logits for the agreement tests
"""

import json
import sys
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

CHUNK = 400

task, name, commit, *paths = sys.argv[1:]
tokenizer = AutoTokenizer.from_pretrained(name, revision=commit)
model = AutoModelForSequenceClassification.from_pretrained(
    name, revision=commit, dtype=torch.float32
)


@torch.inference_mode()
def logits(first, second):
    # One at a time, since on a processor padding costs more than a batch saves.
    inputs = tokenizer(first, second, truncation=True, max_length=512, return_tensors="pt")
    return model(**inputs).logits[0]


def best(claim, source):
    tokens = tokenizer.encode(source, add_special_tokens=False)
    chunks = (tokenizer.decode(tokens[at : at + CHUNK]) for at in range(0, len(tokens), CHUNK))
    return max(logits(chunk, claim).softmax(0)[0].item() for chunk in chunks)


if task == "logits":
    print(json.dumps([logits(*pair).tolist() for pair in json.load(sys.stdin)]))
else:
    rows = map(json.loads, Path(paths[0]).read_text().split("\n"))
    print(json.dumps([best(row["claim"], row["source_text"]) for row in rows]))
