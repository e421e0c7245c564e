"""The providers that demand is pulled from. One that is not named here is never called."""

from decimal import Decimal

from pydantic import Field, HttpUrl, field_validator

from estate.files.yaml import Schema


class SearchConsoleSettings(Schema):
    site: str
    """The property: `sc-domain:example.org`, or a URL with its final slash."""
    days: int = Field(default=90, ge=1, le=490)
    """How far back to pull the days that the ledger lacks. Google keeps sixteen months."""
    base_url: HttpUrl = HttpUrl("https://searchconsole.googleapis.com")
    """Where the API answers."""

    @field_validator("site")
    @classmethod
    def _is_a_property(cls, site: str) -> str:
        if not site.startswith(("sc-domain:", "https://", "http://")):
            raise ValueError(
                f'site: "{site}" should be as Search Console names it, '
                "like sc-domain:example.org or https://example.org/"
            )
        return site


class DataForSeoSettings(Schema):
    location: str = Field(min_length=1)
    """The country whose searches count, by its English name."""
    ideas: int = Field(default=200, ge=0, le=1000)
    """How many related queries to get for each cluster, each month."""
    call_price: Decimal = Field(default=Decimal("0.20"), gt=0)
    """The most that one call may cost, in US dollars. It is reserved until the bill is known."""
    base_url: HttpUrl = HttpUrl("https://api.dataforseo.com")
    """Where the API answers."""


class DemandSettings(Schema):
    search_console: SearchConsoleSettings | None = None
    dataforseo: DataForSeoSettings | None = None
