import traceback
from decimal import Decimal

import pytest

from estate.domain.errors import InputError
from estate.domain.spending import CallError, Usage
from estate.domain.values import Value
from estate.models.chat import Request, UnusableReplyError, connect, schema_of
from estate.models.pricing import cost, worst_case
from estate.models.settings import ModelSettings, Prices

from .llama import KEY_VARIABLE
from .scripted import PROVIDERS, Turn

pytestmark = pytest.mark.parametrize("provider", PROVIDERS)
HELLO = Request(prompt="Hello", max_tokens=100)


class Opinion(Value, frozen=True):
    agrees: bool = False


def client(server, provider, **changes):
    return connect(ModelSettings(**server.model(provider, **changes)))


def failure(chat, request=HELLO):
    with pytest.raises(CallError) as raised:
        chat.ask(request)
    return raised.value


def test_a_reply_costs_what_the_server_bills(scripted, provider):
    scripted.play('{"agrees": true}')
    schema = schema_of(Opinion)
    request = Request(system="Rules", prefix="Brief", prompt="Ask", schema=schema, max_tokens=50)
    reply = client(scripted, provider).ask(request)
    assert reply.parse(Opinion) == Opinion(agrees=True)
    assert reply.cost == scripted.bill > 0
    [call] = scripted.calls
    assert call.prompt == "Brief\n\nAsk"
    if provider == "anthropic":
        assert ["cache_control" in b for b in call.body["messages"][0]["content"]] == [True, False]
        sent = call.body["output_config"]["format"]["schema"]
    else:
        sent = call.body["response_format"]["json_schema"]["schema"]
    assert (sent["required"], sent["additionalProperties"]) == (["agrees"], False)


@pytest.mark.parametrize(
    ("turn", "transient", "paid"),
    [
        (Turn(status=400), False, 0),
        (Turn(status=307, headers={"Location": "/v1/messages"}), False, 0),
        (Turn(status=429), True, 0),
        (Turn("insufficient_quota", status=429), False, 0),
        (Turn(status=529), True, 0),
        (Turn(status=500), True, None),
        *((Turn(fault=f), True, None) for f in ("drop", "cut", "stream-error", "html")),
    ],
)
def test_a_failure_is_sent_once_and_says_what_it_cost(scripted, provider, turn, transient, paid):
    scripted.play(turn)
    error = failure(client(scripted, provider))
    assert (error.transient, error.cost, len(scripted.calls)) == (transient, paid, 1)


def test_a_timeout_has_an_unknown_outcome(scripted, provider):
    scripted.play(Turn(fault="timeout"))
    error = failure(client(scripted, provider, timeout=0.1))
    assert (error.transient, error.cost) == (True, None)


def test_a_server_that_is_down_costs_nothing(scripted, provider):
    scripted.__exit__()
    assert failure(client(scripted, provider)).cost == 0


@pytest.mark.parametrize("fault", ["refusal", "max-tokens"])
def test_an_unfinished_reply_is_paid_for_and_not_used(scripted, provider, fault):
    scripted.play(Turn(fault=fault))
    error = failure(client(scripted, provider))
    assert isinstance(error, UnusableReplyError)
    assert (error.transient, error.cost) == (False, scripted.bill)


def test_truncated_json_is_unusable(scripted, provider):
    scripted.play(Turn('{"agrees": true}', fault="half"))
    with pytest.raises(UnusableReplyError, match="not the JSON"):
        client(scripted, provider).ask(HELLO).parse(Opinion)


@pytest.mark.parametrize(
    ("header", "wait"), [("7", 7), ("Wed, 21 Oct 2015 07:28:00 GMT", 0), ("soon", None)]
)
def test_retry_after_is_seconds_or_a_date(scripted, provider, header, wait):
    scripted.play(Turn(status=429, headers={"Retry-After": header}))
    assert failure(client(scripted, provider)).retry_after == wait


@pytest.mark.parametrize("status", [400, 401])
def test_a_key_that_the_server_quotes_is_in_no_error(scripted, provider, monkeypatch, status):
    monkeypatch.setenv("MY_KEY", key := "sk-very-secret")
    scripted.play(Turn(f"Bad key: {key}", status=status))
    error = failure(client(scripted, provider, key_variable="MY_KEY"))
    assert key in str(scripted.calls[0].headers)
    assert key not in "".join(traceback.format_exception(error))


def test_the_providers_key_goes_to_no_other_server(scripted, provider, monkeypatch):
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", "sk-very-secret")
    client(scripted, provider).ask(HELLO)
    assert "sk-very-secret" not in str(scripted.calls)


def test_a_missing_key_is_refused_by_name(scripted, provider):
    with pytest.raises(InputError, match="NO_SUCH_KEY, which is not set"):
        client(scripted, provider, key_variable="NO_SUCH_KEY")


def test_each_kind_of_token_has_its_price(provider):
    prices = Prices(dated="2027-01-01", input=2, output=10, cache_read="0.2")
    usage = Usage(*[1_000_000] * 5, us_only=provider == "anthropic")
    assert cost(prices, usage) == Decimal({"anthropic": "20.57", "openai": "18.7"}[provider])


def test_a_real_server_stays_within_the_worst_case_and_caches(llama, provider):
    chat = client(llama, provider)
    # Text that is hard to tokenise comes nearest to a token a byte.
    request = Request(system="7;" * 30, prompt="Tell me a long story.", max_tokens=2)
    assert 0 < failure(chat, request).cost <= worst_case(chat.model, request)
    question = Request(
        prefix="Answer in one word.", prompt="What is the capital of France?", max_tokens=200
    )
    assert chat.ask(question).text
    assert chat.ask(question).usage.cache_read > 0


def test_a_real_server_refuses_a_wrong_key(llama, provider, monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, "wrong")
    error = failure(client(llama, provider))
    assert (error.cost, error.transient) == (0, False)
    assert KEY_VARIABLE in str(error)
