import os
import socket
import subprocess
import sys

import pytest

from estate.domain.errors import EstateError
from estate.models.hub import FOLDER, Pinned
from estate.models.transformer import Bert

MODEL = Pinned("cross-encoder/ms-marco-MiniLM-L6-v2", "233902d25c440f23af6f7d6e94d2946bac0bee0a")
FETCH = f"""
from estate.domain.errors import EstateError
from estate.models.hub import Pinned
try:
    print({MODEL!r}.file("config.json"))
except EstateError as error:
    print(error)
"""


def fetch(**environment):
    command = [sys.executable, "-c", FETCH]
    environment = {**os.environ, FOLDER: "", **environment}
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)


def test_a_cached_file_is_found_without_asking_the_hub_or_saying_anything(monkeypatch):
    monkeypatch.delenv(FOLDER, raising=False)
    path = MODEL.file("config.json")
    with socket.create_server(("127.0.0.1", 0)) as hub:
        done = fetch(HF_ENDPOINT=f"http://127.0.0.1:{hub.getsockname()[1]}")
        hub.setblocking(False)
        with pytest.raises(BlockingIOError):
            hub.accept()
    assert (done.stdout.strip(), done.stderr) == (str(path), "")


def test_without_a_network_the_error_says_how_to_bring_the_model(tmp_path):
    said = fetch(HF_HUB_CACHE=str(tmp_path), HF_HUB_OFFLINE="1").stdout
    assert f"hf download {MODEL.repository} --revision {MODEL.commit}" in said
    assert f"{FOLDER}=DIR" in said


def test_a_chosen_folder_is_the_only_place_looked_in(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER, str(tmp_path))
    with pytest.raises(EstateError, match=r"config\.json is missing.*hf download"):
        MODEL.file("config.json")
    path = tmp_path / MODEL.repository / "config.json"
    path.parent.mkdir(parents=True)
    path.write_text("{}")
    assert MODEL.file("config.json") == path


def test_a_half_copied_model_is_named(tmp_path, monkeypatch):
    folder = tmp_path / MODEL.repository
    folder.mkdir(parents=True)
    for name in ("config.json", "tokenizer.json"):
        (folder / name).symlink_to(MODEL.file(name))
    with MODEL.file("model.safetensors").open("rb") as weights:
        (folder / "model.safetensors").write_bytes(weights.read(100_000))
    monkeypatch.setenv(FOLDER, str(tmp_path))
    with pytest.raises(EstateError, match="is damaged"):
        Bert(MODEL)
