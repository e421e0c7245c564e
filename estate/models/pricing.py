"""What a call can cost, and what it did."""

from decimal import Decimal

from estate.domain.spending import Dollars, Usage
from estate.domain.values import encode
from estate.models.chat import Request
from estate.models.settings import ModelSettings, Prices

_OVERHEAD = 1000
"""Tokens allowed for the server's chat template and its own words about a schema."""
_US_ONLY = Decimal("1.1")


def cost(prices: Prices, usage: Usage) -> Dollars:
    read = prices.input if prices.cache_read is None else prices.cache_read
    write = prices.input * Decimal("1.25") if prices.cache_write is None else prices.cache_write
    per_million = (
        usage.input * prices.input
        + usage.output * prices.output
        + usage.cache_read * read
        + usage.cache_write * write
        + usage.cache_write_hour * prices.input * 2
    )
    return per_million * (_US_ONLY if usage.us_only else 1) / 1_000_000


def worst_case(model: ModelSettings, request: Request) -> Dollars:
    """Every byte a token, at the dearest rate that can apply, and the longest reply allowed."""
    tokens = len(encode(request)) + _OVERHEAD
    # An Anthropic workspace can be set to US-only inference, which no request shows.
    us_only = model.provider == "anthropic"
    return max(
        cost(model.prices, Usage(output=request.max_tokens, us_only=us_only, **{rate: tokens}))
        for rate in ("input", "cache_read", "cache_write")
    )
