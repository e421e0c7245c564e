"""Money: what is reserved before a paid call, what it cost, and the caps on both."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from typing import NamedTuple

from estate.domain.errors import EstateError
from estate.domain.values import Event, Value

Dollars = Decimal
FREE = Dollars(0)


def dollars(amount: Dollars) -> str:
    return f"${amount:,.2f}" if amount >= 1 or not amount else f"${amount:.4f}"


class Usage(Value, frozen=True):
    """The tokens of one call. No token is in two of the counts."""

    input: int = 0
    output: int = 0
    """Includes thinking."""
    cache_read: int = 0
    cache_write: int = 0
    cache_write_hour: int = 0
    us_only: bool = False


class Reserved(Event, frozen=True):
    """The most that one attempt can cost, recorded before it is made."""

    attempt: str
    payee: str
    topic: str
    """Empty for a call that serves no single article."""
    night: date
    month: str
    amount: Dollars


class Settled(Event, frozen=True):
    """What an attempt did cost. An attempt that is never settled keeps its reservation."""

    attempt: str
    cost: Dollars


class CallError(EstateError):
    """A paid call that gave nothing usable. A `cost` of None means that the outcome is unknown."""

    def __init__(
        self,
        message: str,
        *,
        cost: Dollars | None = None,
        transient: bool = False,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(message)
        self.cost = cost
        self.transient = transient
        self.retry_after = retry_after


class BudgetSpentError(EstateError):
    """A call was not made, because its worst case does not fit under the cap named `cap`."""

    def __init__(self, message: str, cap: str = "") -> None:
        super().__init__(message)
        self.cap = cap


class Cap(NamedTuple):
    name: str
    """The setting that raises it."""
    limit: Dollars
    used: Dollars

    def admit(self, amount: Dollars) -> None:
        if self.used + amount > self.limit:
            raise BudgetSpentError(
                f"the next call could cost {dollars(amount)}, and {dollars(self.used)} of the "
                f"{dollars(self.limit)} in `{self.name}` is spent or reserved; raise it to go on",
                self.name,
            )


class Caps(NamedTuple):
    article: Dollars
    night: Dollars
    month: Dollars
    calls: int


def night_of(moment: datetime) -> date:
    """A night runs from noon to noon, so that a batch which passes midnight has one budget."""
    return (moment - timedelta(hours=12)).date()


def month_of(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m}"


class Tally:
    """Running totals, in which an attempt counts at its reservation until it is settled."""

    def __init__(self) -> None:
        self.topics: dict[str, Dollars] = defaultdict(Dollars)
        self.nights: dict[date, Dollars] = defaultdict(Dollars)
        self.months: dict[str, Dollars] = defaultdict(Dollars)
        self.calls: dict[date, int] = defaultdict(int)
        self.unsettled: dict[str, Reserved] = {}
        self._signed: dict[str, Dollars] = defaultdict(Dollars)

    def add(self, event: Reserved | Settled) -> None:
        if isinstance(event, Reserved):
            reserved = self.unsettled[event.attempt] = event
            self.calls[event.night] += 1
            change = event.amount
        else:
            reserved = self.unsettled.pop(event.attempt)
            change = event.cost - reserved.amount
        self.topics[reserved.topic] += change
        self.nights[reserved.night] += change
        self.months[reserved.month] += change

    def sign(self, topic: str) -> None:
        """A signature ends an article's account: its next revision has the whole cap again."""
        self._signed[topic] = self.topics[topic]

    def admit(self, wanted: Reserved, caps: Caps, ignoring: Iterable[Reserved] = ()) -> None:
        """Raise unless `wanted` fits under every cap, were the `ignoring` to cost nothing."""
        topic, night, month = wanted.topic, wanted.night, wanted.month
        if self.calls[night] >= caps.calls:
            raise BudgetSpentError(
                f"tonight's {caps.calls:,} calls in `budget.calls` are made; raise it to go on",
                "budget.calls",
            )
        article = self.topics[topic] - self._signed[topic]
        nightly, monthly = self.nights[night], self.months[month]
        for other in ignoring:
            article -= other.amount * (other.topic == topic)
            nightly -= other.amount * (other.night == night)
            monthly -= other.amount * (other.month == month)
        Cap("budget.month", caps.month, monthly).admit(wanted.amount)
        Cap("budget.night", caps.night, nightly).admit(wanted.amount)
        if topic:
            Cap("budget.article", caps.article, article).admit(wanted.amount)
