import click

from estate.cli.console import Console, console
lazy from estate.domain.values import short
lazy from estate.pipeline.tracing import trace


@click.command("trace")
@click.argument("address")
@console
def command(out: Console, address: str) -> None:
    """Follow a served page back to its sources and signer.

    ADDRESS is a path or a full URL. With a #section, only that section's claims are shown.
    """
    found = trace(out.estate(), address)
    seen, signed = found.served, found.signed
    out.say(f"{found.address}  topic {found.topic}, revision {short(found.revision)}")
    out.say(
        f"  served   {seen.at:%F %R} UTC in release {short(seen.release)}{' (local)' * seen.local}"
    )
    out.say(f"  signed   {signed.at:%F %R} UTC by {signed.editor} with key {short(signed.key)}")
    out.say(f"  written  {found.written}")
    if found.entry:
        out.say(f"  map      {found.entry.title}, in cluster {found.entry.cluster}")
    out.say(f"  queries  {'; '.join(found.queries) or 'none'}")
    for claim in found.claims:
        out.say(f"\n{claim.text}")
        for cited in claim.passages:
            page = f", page {cited.page}" if cited.page else ""
            out.say(f"  {cited.source.name} @{short(cited.snapshot)}{page}")
        out.say(f"  {claim.support}")
    out.finish(found)
