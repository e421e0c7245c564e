"""A real `llama-server` with a tiny model, which tests the protocols and not the writing."""

import json
import os
import socket
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

import httpx2
import pytest

from estate.models.hub import Pinned

from ..programs import program

SMOL = Pinned("HuggingFaceTB/SmolLM2-135M-Instruct", "12fd25f77366fa6b3b4b768ec3050bf629380bac")
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "estate-tests")
KEY_VARIABLE, KEY = "ESTATE_TEST_LLAMA_KEY", "llama-test-key"


class Llama(NamedTuple):
    url: str

    def model(self, provider="openai", **changes):
        """An entry for `models:` in settings, priced so that its calls count."""
        return {
            "provider": provider,
            "id": "smollm2-135m",
            "family": "smollm",
            "base_url": self.url + ("/v1" if provider == "openai" else ""),
            "key_variable": KEY_VARIABLE,
            "prices": {"dated": "2027-01-01", "input": 1, "output": 1},
            **changes,
        }


@pytest.fixture(scope="session")
def llama():
    with pytest.MonkeyPatch.context() as patch, socket.socket() as probe:
        patch.setenv("PATH", f"{os.environ['PATH']}{os.pathsep}{CACHE / 'llama.cpp/bin'}")
        patch.setenv(KEY_VARIABLE, KEY)
        command = [program("llama-server"), "--model", weights(), "--api-key", KEY]
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
        probe.close()
        command += f"--host 127.0.0.1 --port {port} --ctx-size 8192 --threads 1".split()
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
            try:
                url = f"http://127.0.0.1:{port}"
                while not _ready(url):
                    assert server.poll() is None, f"this stopped: {command}"
                    time.sleep(0.1)
                yield Llama(url)
            finally:
                server.kill()


def _ready(url):
    try:
        return httpx2.get(f"{url}/health").is_success
    except httpx2.TransportError:
        return False


def weights():
    """The model as a GGUF file, converted the first time."""
    path = CACHE / f"smollm2-{SMOL.commit[:12]}-q8.gguf"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        aside = path.with_suffix(f".{os.getpid()}")
        _convert(aside)
        aside.replace(path)
    return path


def _convert(path):
    import gguf
    import numpy as np
    import safetensors

    config = _read("config.json")
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    _add_tokenizer(writer, config)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, tensor in safetensors.deserialize(SMOL.file("model.safetensors").read_bytes()):
        # A bfloat16 is the upper half of a float32.
        bits = np.frombuffer(tensor["data"], np.uint16).astype(np.uint32) << 16
        values = bits.view(np.float32).reshape(shape := tensor["shape"])
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring pairs, where Transformers rotates the two halves.
            values = values.reshape(count, 2, -1, shape[1]).swapaxes(1, 2).reshape(shape)
        kind = gguf.GGMLQuantizationType["Q8_0" if values.ndim == 2 else "F32"]
        target = names.get_name(name, try_suffixes=[".weight"])
        writer.add_tensor(target, gguf.quantize(values, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add_tokenizer(writer, config):
    from gguf import TokenType

    tokenizer = _read("tokenizer.json")
    vocabulary, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([TokenType["CONTROL" if t in special else "NORMAL"] for t in tokens])
    writer.add_token_merges(merges)
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(_read("tokenizer_config.json")["chat_template"])


def _read(name):
    return json.loads(SMOL.file(name).read_bytes())
