"""A loopback server that speaks both chat protocols, fails on cue, and keeps its own bill."""

import json
import threading
from contextlib import suppress
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest

PROVIDERS = ("anthropic", "openai")
INPUT, OUTPUT = 2, 10  # US dollars per million tokens


class Turn(NamedTuple):
    """What the server does with a request. A script may return plain text instead.

    Faults: timeout, drop, cut, stream-error, html, refusal, max-tokens, half (of the text, as if
    it were whole). A `status` other than 200 is an error, with `text` as its message.
    """

    text: str = "Fine."
    fault: str = ""
    status: int = 200
    headers: dict = {}
    delay: float = 0


class Call(NamedTuple):
    provider: str
    body: dict
    headers: dict

    @property
    def prompt(self):
        """All that the user's turn says."""
        content = self.body["messages"][-1]["content"]
        return content if isinstance(content, str) else "\n\n".join(b["text"] for b in content)


class ScriptedServer(ThreadingHTTPServer):
    """Set `script` to a function of a `Call`, or `play` some turns. Use it in a `with`."""

    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script = lambda call: Turn()
        self.calls = []
        self.bill = Decimal(0)
        self.most_at_once = self.at_once = 0
        self.lock = threading.Lock()
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def play(self, *turns):
        """Answer with each in order, then with the last for ever."""
        left = list(turns)
        self.script = lambda call: left.pop(0) if len(left) > 1 else left[0]

    def model(self, provider="anthropic", **changes):
        """An entry for `models:` in settings, at the prices that this server bills."""
        return {
            "provider": provider,
            "id": f"scripted-{provider}",
            "family": {"anthropic": "claude", "openai": "gpt"}[provider],
            "base_url": self.url + ("/v1" if provider == "openai" else ""),
            "prices": {"dated": "2027-01-01", "input": INPUT, "output": OUTPUT},
            **changes,
        }


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        server, size = self.server, int(self.headers["Content-Length"])
        if len(raw := self.rfile.read(size)) < size:
            return  # The client was killed.
        provider = {"/v1/messages": "anthropic", "/v1/chat/completions": "openai"}[self.path]
        call = Call(provider, json.loads(raw), {k.lower(): v for k, v in self.headers.items()})
        with server.lock:
            server.calls.append(call)
            turn = server.script(call)
            turn = Turn(turn) if isinstance(turn, str) else turn
            tokens = _tokens(call, turn)
            # Whatever was accepted is billed, whether or not the answer arrives.
            if turn.status == 200:
                server.bill += Decimal(tokens[0] * INPUT + tokens[1] * OUTPUT) / 1_000_000
            server.at_once += 1
            server.most_at_once = max(server.most_at_once, server.at_once)
        server.closing.wait(60 if turn.fault == "timeout" else turn.delay)
        with server.lock:
            server.at_once -= 1
        if turn.fault not in ("timeout", "drop"):
            with suppress(ConnectionError):
                self._answer(provider, turn, tokens)

    def _answer(self, provider, turn, tokens):
        text = turn.text[: len(turn.text) // 2] if turn.fault == "half" else turn.text
        kind = "application/json"
        if turn.status != 200:
            body = json.dumps({"type": "error", "error": {"type": "api_error", "message": text}})
        elif turn.fault == "html":
            kind, body = "text/html", "<html><body>Sign in to this network</body></html>"
        elif provider == "anthropic":
            kind, body = "text/event-stream", _events(text, turn.fault, *tokens)
        else:
            body = _completion(text, turn.fault, *tokens)
        self.send_response(turn.status)
        for name, value in {"Content-Type": kind, **turn.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())


def _tokens(call, turn):
    body = call.body
    limit = body.get("max_tokens") or body["max_completion_tokens"]
    read = len(json.dumps([body.get("system"), body["messages"]], ensure_ascii=False)) // 4
    ran_on = turn.fault in ("timeout", "drop", "cut", "max-tokens")
    return read, limit if ran_on else min(limit, len(turn.text) // 4 + 1)


def _events(text, fault, read, written):
    stop = {"refusal": "refusal", "max-tokens": "max_tokens"}.get(fault, "end_turn")
    usage = {"input_tokens": read, "output_tokens": 1, "cache_read_input_tokens": None}
    events = [
        ("message_start", {"message": {"role": "assistant", "content": [], "usage": usage}}),
        ("content_block_start", {"index": 0, "content_block": {"type": "thinking"}}),
        ("content_block_delta", {"index": 0, "delta": {"type": "thinking_delta", "thinking": "H"}}),
        ("content_block_stop", {"index": 0}),
        ("content_block_start", {"index": 1, "content_block": {"type": "text", "text": ""}}),
        ("content_block_delta", {"index": 1, "delta": {"type": "text_delta", "text": text}}),
    ]
    if fault == "stream-error":
        events.append(("error", {"error": {"type": "overloaded_error", "message": "Overloaded"}}))
    elif fault != "cut":
        events += [
            ("content_block_stop", {"index": 1}),
            (
                "message_delta",
                {"delta": {"stop_reason": stop}, "usage": {"output_tokens": written}},
            ),
            ("message_stop", {}),
        ]
    return "".join(f"event: {n}\ndata: {json.dumps({'type': n, **data})}\n\n" for n, data in events)


def _completion(text, fault, read, written):
    if fault == "stream-error":
        return json.dumps({"error": {"message": "Overloaded"}})
    message = {"content": None, "refusal": "No."} if fault == "refusal" else {"content": text}
    choice = {"message": message, "finish_reason": "length" if fault == "max-tokens" else "stop"}
    usage = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
    body = json.dumps({"choices": [choice], "usage": usage})
    return body[: len(body) // 2] if fault == "cut" else body


@pytest.fixture
def scripted():
    with ScriptedServer() as server:
        yield server
