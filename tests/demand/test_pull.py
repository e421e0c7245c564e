import threading
from datetime import timedelta
from decimal import Decimal

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from estate.demand import search_console
from estate.pipeline import demand_pull
from estate.pipeline.accounts import spent
from estate.pipeline.demand_history import today
from estate.pipeline.demand_pull import pull_demand
from estate.pipeline.estate import SETTINGS

from .providers import Providers, google_error, task

BUDGET = {"article": 1, "night": 5, "month": 50, "calls": 100, "concurrency": 1}
FIRST, SECOND, THIRD = (today() - timedelta(days) for days in (5, 4, 3))


@pytest.fixture(scope="module")
def private_key():
    return rsa.generate_private_key(65537, 2048).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )


@pytest.fixture
def server(monkeypatch):
    with Providers() as server:
        server.waits = []
        monkeypatch.setattr("estate.models.retries.sleep", server.waits.append)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def console(gardener, server, private_key, monkeypatch):
    key = {
        "client_email": "reader@example.org",
        "private_key": private_key.decode(),
        "token_uri": f"{server.url}/token",
    }
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", str(gardener.write("key.json", key)))
    settings = {"site": "sc-domain:example.org", "base_url": server.url}
    gardener.write(SETTINGS, {"demand": {"search_console": settings}})
    server.impressions = [
        (FIRST, "vermicomposting", "https://example.org/worms/", 10),
        (FIRST, "compost bin rats", "https://example.org/rats/", 2),
        (FIRST, "compost bin rats", "https://example.org/smells/", 1),
        (FIRST, None, "https://example.org/rats/", 7),
        (THIRD, "vermicomposting", "https://example.org/worms/", 20),
    ]
    return gardener


@pytest.fixture
def paying(gardener, server, monkeypatch):
    monkeypatch.setenv("DATAFORSEO_LOGIN", "login")
    monkeypatch.setenv("DATAFORSEO_PASSWORD", "password")

    def paying(ideas=0, **caps):
        settings = {"location": "Ireland", "ideas": ideas, "base_url": server.url}
        gardener.write(SETTINGS, {"demand": {"dataforseo": settings}, "budget": BUDGET | caps})
        return gardener

    return paying


def monthly(owner):
    return dict(owner.sql("SELECT query, searches FROM demand WHERE searches IS NOT NULL"))


def cost(owner):
    with owner.estate.ledger.transaction() as tx:
        return sum(spent(tx).nights.values())


def test_every_page_of_every_day_is_pulled_once_with_the_remainder(console, server, monkeypatch):
    monkeypatch.setattr(search_console, "ROW_LIMIT", 2)
    [pulled] = console.json("demand", "pull")
    assert pulled == {"provider": "search-console", "rows": 3, "anonymised": 7, "failure": ""}
    assert monthly(console) == {"vermicomposting": 300, "compost bin rats": 30}
    rivals = "SELECT count(*) FROM demand_pages WHERE query = 'compost bin rats'"
    assert console.sql(rivals) == [(2,)]

    entries = console.entries()
    server.asked.clear()
    console("demand", "pull")
    assert console.entries() == entries
    assert all(body["dimensions"] == ["date"] for body in server.asked)


def test_a_day_that_failed_is_unknown_and_not_zero_until_a_later_pull(console, server):
    quota = google_error(403, "quotaExceeded", "Search Analytics load quota exceeded.")
    server.fault = lambda body: body["endDate"] == str(SECOND) and quota
    assert "15 minutes" in console("demand", "pull", status=1).output
    assert monthly(console) == {"vermicomposting": 600}
    server.fault = lambda body: None
    console("demand", "pull")
    assert monthly(console)["vermicomposting"] == 300


def test_a_rate_limit_and_a_garbled_answer_are_waited_out(console, server):
    faults = [(502, b"<html>"), google_error(429, "rateLimitExceeded", "Too many requests.")]
    server.fault = lambda body: faults and faults.pop()
    assert not pull_demand(console.estate)[0].failure
    assert server.waits[0] == 60


def test_a_lack_of_permission_or_of_a_key_says_what_to_do(console, server, monkeypatch):
    server.fault = lambda body: google_error(403, "forbidden", "User does not have permission.")
    assert "add reader@example.org" in pull_demand(console.estate)[0].failure
    monkeypatch.setenv("GOOGLE_APPLICATION_CREDENTIALS", str(console.write("key.json", "{}")))
    assert "service account's JSON key" in pull_demand(console.estate)[0].failure


def test_nothing_is_pulled_unless_settings_name_a_provider(gardener):
    assert pull_demand(gardener.estate) == []
    assert "no provider is set" in gardener("demand", "pull", status=2).output


def test_ideas_and_missing_volumes_are_paid_for_once_a_month(paying, server, monkeypatch):
    owner = paying(ideas=50)
    owner.write("sources/demand/list.txt", "worm castings\nwhat, no worms?")
    server.volumes = {"vermicomposting": 900, "worm castings": 0}
    server.ideas = {"composting worms": 70}
    owner("demand", "pull")
    assert monthly(owner) == {"vermicomposting": 900, "worm castings": 0, "composting worms": 70}
    assert owner.sql("SELECT intent FROM demand WHERE volume = 70") == [("transactional",)]
    owner("demand", "pull")
    assert (len(server.asked), cost(owner)) == (3, Decimal("0.225"))

    owner.write("sources/demand/more.txt", "worm tea")
    pull_demand(owner.estate)
    assert server.asked[-1][0]["keywords"] == ["worm tea"]
    monkeypatch.setattr(demand_pull, "today", lambda: today() + timedelta(31))
    pull_demand(owner.estate)
    assert len(server.asked) == 7


def test_a_task_that_fails_under_http_200_is_billed_and_gives_no_figures(paying, server):
    owner = paying()
    server.fault = lambda body: task(40101, "Internal SE Server Error.")
    assert "40101" in owner("demand", "pull", status=1).output
    assert cost(owner) == Decimal("0.075") * len(server.asked) > 0
    assert owner.sql("FROM demand") == []


def test_no_call_is_made_beyond_the_budget(paying, server):
    [pulled] = pull_demand(paying(ideas=50, night="0.25").estate)
    assert "budget.night" in pulled.failure
    assert len(server.asked) == 1


def test_wrong_credentials_and_no_funds_cost_nothing_and_are_not_retried(
    paying, server, monkeypatch
):
    owner = paying()
    server.fault = lambda body: task(40210, "Insufficient Funds.", cost=0)
    assert "Add funds" in pull_demand(owner.estate)[0].failure
    monkeypatch.setenv("DATAFORSEO_PASSWORD", "wrong")
    assert "check DATAFORSEO_LOGIN" in pull_demand(owner.estate)[0].failure
    assert (len(server.asked), cost(owner)) == (2, 0)
