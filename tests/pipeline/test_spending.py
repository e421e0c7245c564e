import json
import random
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

from estate.domain.errors import InputError
from estate.domain.spending import BudgetSpentError, CallError, Caps, Reserved, Tally, night_of
from estate.domain.values import Value
from estate.ledger import Ledger
from estate.models.chat import Request, UnusableReplyError
from estate.models.pricing import worst_case
from estate.pipeline.accounts import spent
from estate.pipeline.estate import SETTINGS, Estate
from estate.pipeline.spending import Answer, Spending

from ..models.scripted import PROVIDERS, ScriptedServer, Turn

HELLO = Request(prompt="Hello", max_tokens=1000)
BUDGET = {"article": 1, "night": 5, "month": 50, "calls": 1000, "concurrency": 32}


@pytest.fixture
def server():
    with ScriptedServer() as server:
        yield server


@pytest.fixture
def waits(monkeypatch):
    monkeypatch.setattr("estate.models.retries.sleep", (waits := []).append)
    return waits


@pytest.fixture
def start(tmp_path, server):
    """Starts a run on the same estate, under the given caps."""
    Ledger(tmp_path / "ledger.duckdb").create()
    (tmp_path / SETTINGS).parent.mkdir()

    def start(model=None, **caps):
        models = {provider: server.model(provider, **model or {}) for provider in PROVIDERS}
        (tmp_path / SETTINGS).write_text(json.dumps({"models": models, "budget": BUDGET | caps}))
        return Spending(Estate(tmp_path))

    return start


def tally(root):
    with Estate(root).ledger.transaction() as tx:
        return spent(tx)


def ask_each(spending, topics):
    def ask(topic):
        request = Request(prompt=str(topic), max_tokens=1000)
        return spending.chat("openai", str(topic)).ask(request)

    with ThreadPoolExecutor(32) as threads:
        return list(threads.map(ask, topics))


def test_an_answer_is_paid_for_once_even_when_the_budget_is_gone(start, server, tmp_path):
    first = start().chat("anthropic", "vat").ask(HELLO)
    assert start(night=0, calls=0).chat("anthropic", "vat").ask(HELLO) == first
    assert len(server.calls) == 1
    assert tally(tmp_path).topics == {"vat": server.bill}


def test_threads_with_one_question_share_one_call(start, server):
    ask_each(start(), ["vat"] * 8)
    assert len(server.calls) == 1


def test_a_refusal_is_recorded_and_only_a_fresh_attempt_asks_again(start, server):
    server.play(Turn(fault="refusal"), "Yes.")
    for _ in range(2):
        with pytest.raises(UnusableReplyError, match="refusal"):
            start().chat("openai").ask(HELLO)
    assert start().chat("openai").ask(Request(prompt="Hello", max_tokens=1000, attempt=1))
    assert len(server.calls) == 2


def test_a_retry_reserves_again_and_an_unknown_outcome_stays(start, server, waits, tmp_path):
    server.play(Turn(status=429, headers={"Retry-After": "7"}), Turn(fault="cut"), "Yes.")
    chat = start().chat("anthropic", "vat")
    reply = chat.ask(HELLO)
    assert (waits[0], len(waits)) == (7, 2)
    assert tally(tmp_path).topics["vat"] == worst_case(chat.model, HELLO) + reply.cost
    assert sum(tally(tmp_path).calls.values()) == 3


@pytest.mark.parametrize(("after", "calls"), [("0", 4), ("3600", 1)])
def test_retries_end(start, server, after, calls):
    server.play(Turn(status=529, headers={"Retry-After": after}))
    with pytest.raises(CallError, match="529"):
        start().chat("anthropic").ask(HELLO)
    assert len(server.calls) == calls


@pytest.mark.parametrize("cap", ["article", "night", "month", "calls"])
def test_a_spent_cap_stops_the_call_before_it_is_sent(start, server, cap):
    with pytest.raises(BudgetSpentError, match=f"budget.{cap}"):
        start(**{cap: 0}).chat("openai", "vat").ask(HELLO)
    assert not server.calls


def test_an_articles_cap_holds_only_that_article(start, server, waits):
    server.play(Turn(fault="drop"), "Yes.")
    spending = start(article="0.02")
    with pytest.raises(BudgetSpentError):
        spending.chat("openai", "vat").ask(HELLO)
    assert spending.chat("openai", "paye").ask(HELLO).text == "Yes."


def test_a_signature_opens_the_articles_account_again():
    caps, totals = Caps(Decimal(1), Decimal(9), Decimal(9), 9), Tally()
    totals.add(wanted := Reserved("a", "model", "vat", date(2027, 1, 1), "2027-01", Decimal(1)))
    with pytest.raises(BudgetSpentError):
        totals.admit(wanted, caps)
    totals.sign("vat")
    totals.admit(wanted, caps)


def test_midnight_does_not_renew_the_nights_budget():
    before, after = datetime(2027, 1, 1, 23, tzinfo=UTC), datetime(2027, 1, 2, 3, tzinfo=UTC)
    assert night_of(before) == night_of(after)


def test_a_call_waits_for_reservations_that_will_shrink(start, server):
    server.play(Turn(delay=0.05))
    assert len(ask_each(start(night="0.03"), range(8))) == 8
    assert server.most_at_once <= 2


def test_concurrency_is_capped(start, server):
    server.play(Turn(delay=0.05))
    ask_each(start(concurrency=3), range(12))
    assert server.most_at_once <= 3


class Volume(Value, frozen=True):
    searches: int


def test_two_runs_share_the_caps_on_any_paid_call(start):
    def pay(spending, query):
        return spending.pay("shop", query, Volume, Decimal(2), lambda: (Volume(7), Decimal(2)))

    one, other = start(), start()
    assert pay(one, "a") == pay(other, "b") == Volume(7)
    with pytest.raises(BudgetSpentError):
        pay(one, "c")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("queue: 5", "need a `budget:`"),
        ("budget: {article: 1, night: 1, calls: 1, concurrency: 1}", '"month" is missing'),
        ("models: {a: {provider: openai, id: x, family: y}}", '"prices" is missing'),
    ],
)
def test_a_missing_cap_or_price_refuses_to_start(start, tmp_path, settings, message):
    (tmp_path / SETTINGS).write_text(settings)
    with pytest.raises(InputError, match=message):
        Spending(Estate(tmp_path))


BATCH = """
import os, sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from estate.domain.spending import BudgetSpentError, CallError
from estate.models.chat import Request
from estate.pipeline.estate import Estate
from estate.pipeline.spending import Spending

spending = Spending(Estate(Path(sys.argv[1])))
def write(topic):
    chat = spending.chat(["anthropic", "openai"][topic % 2], str(topic))
    with suppress(BudgetSpentError, CallError):
        chat.ask(Request(prompt=str(topic), max_tokens=1000))
with ThreadPoolExecutor(32) as threads:
    list(threads.map(write, range(200)))
"""


def test_faults_and_kills_never_overspend_or_repeat_a_recorded_call(start, server, tmp_path):
    start({"timeout": 2}, night="2.4")
    chance, due = random.Random(5), threading.Event()
    faults = [Turn(status=status, headers={"Retry-After": "0"}) for status in (429, 529)]
    faults += [Turn(fault=f) for f in ("timeout", "cut", "refusal", "max-tokens", "half")]
    recorded = set()

    def script(call):
        if len(server.calls) >= kill_at:
            due.set()
        # An answer repeats its question, so the ledger shows which questions are recorded.
        answer = Turn(call.prompt.ljust(3600))
        return chance.choice(faults)._replace(text="") if chance.random() < 0.2 else answer

    server.script = script
    for killed in (True, True, True, False):
        before = len(server.calls)
        kill_at = before + chance.randint(10, 50)
        due.clear()
        with subprocess.Popen([sys.executable, "-c", BATCH, tmp_path]) as batch:
            if killed:
                assert due.wait(120)
                batch.kill()
        assert batch.returncode == (-9 if killed else 0)
        assert not recorded & {call.prompt for call in server.calls[before:]}
        assert server.bill <= sum(tally(tmp_path).nights.values()) <= Decimal("2.4")
        with Estate(tmp_path).ledger.transaction() as tx:
            answers = tx.load(Answer, [row[0] for row in tx.query("SELECT digest FROM outputs")])
        recorded = {answer.reply.text.strip() for answer in answers.values() if answer.reply}
    assert 20 < len(recorded) < 200  # The cap, and not the end of the work, stopped it.
