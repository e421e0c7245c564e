from pathlib import Path

import click

from estate.cli.console import Console, console
lazy from estate.cli.articles import show_revision
lazy from estate.domain.errors import EstateError
lazy from estate.domain.signatures import Signable, Signature
lazy from estate.domain.values import digest, short
lazy from estate.pipeline import keys, plans, signing
lazy from estate.pipeline.changes import frame_changes
lazy from estate.pipeline.estate import Estate


@click.command("sign")
@click.argument("topic", required=False)
@click.option("--frame", is_flag=True, help="Sign the theme, static files and the map's labels.")
@click.option("--plan", metavar="ID", help="Sign a move, a removal, an adoption or a grant.")
@click.option(
    "--key",
    required=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="KEY",
    help="Your private SSH key, or its .pub file if an agent holds it.",
)
@console
def command(out: Console, topic: str | None, frame: bool, plan: str | None, key: Path) -> None:
    """Show what is to be signed, then sign it on a `y`."""
    if (topic is not None) + frame + (plan is not None) != 1:
        raise click.UsageError("name one thing to sign: a TOPIC, --frame or --plan ID")
    desk = _Desk(out, key)
    if topic is not None:
        desk.revision(topic)
    elif plan is not None:
        desk.plan(plan)
    else:
        desk.frame()


class _Desk:
    def __init__(self, out: Console, key: Path) -> None:
        self.out = out
        self.estate: Estate = out.estate()
        self.signer = keys.ssh_signer(self.estate, key)

    def revision(self, topic: str) -> None:
        with self.estate.ledger.kept_open():
            offer = signing.offer_revision(self.estate, topic)
        name = digest(offer.revision)
        if not offer.settled:
            show_revision(self.out, offer)
            signing.sign_revision(self.estate, offer, self._ask("revision", name))
        self._done("revision", name, topic=topic)

    def frame(self) -> None:
        offer = signing.offer_frame(self.estate)
        name = digest(offer.frame)
        if offer.frame != offer.signed:
            for change in frame_changes(self.estate, offer):
                self.out.say("\n".join([change.summary, *(f"    {s}" for s in change.diff)]))
            signing.sign_frame(self.estate, offer, self._ask("frame", name))
        self._done("frame", name)

    def plan(self, typed: str) -> None:
        name, plan, signed = plans.find_plan(self.estate, typed)
        if not signed:
            self.out.say("\n".join([plan.title, *(f"  {line}" for line in plan.describe())]))
            plans.sign_plan(self.estate, name, self._ask("plan", name))
        self._done("plan", name, plan.command)

    def _ask(self, kind: Signable, name: str) -> Signature:
        if not self.out.confirm(f"\nSign {kind} {short(name)}?"):
            raise EstateError("Nothing was signed.")
        return keys.ask(self.estate, self.signer, kind, name)

    def _done(self, kind: str, name: str, then: str = "publish", **more: str) -> None:
        self.out.say(f"The {kind} {short(name)} is signed. Next: `estate {then}`")
        self.out.finish({"signed": kind, "digest": name, **more})
