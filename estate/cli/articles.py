"""Articles and their findings, as a terminal shows them."""

from collections.abc import Mapping, Sequence

from estate.cli.console import Console, count
from estate.domain.articles import Finding
lazy from estate.domain.values import short
lazy from estate.markup.working_copy import dump, of
lazy from estate.pipeline.changes import diff
lazy from estate.pipeline.running import Outcome
lazy from estate.pipeline.signing import RevisionOffer


def show_held(out: Console, held: Mapping[str, Sequence[Finding]]) -> None:
    for topic, findings in held.items():
        out.say("\n".join([f"held    {topic}", *(f"          {finding}" for finding in findings)]))


def show_run(out: Console, outcome: Outcome) -> None:
    show_held(out, outcome.held)
    if outcome.deferred:
        out.say(
            f"The queue is full, with {count(len(outcome.deferred), 'topic')} still to draft; "
            "sign some articles, or raise `queue` in pipeline/estate.yaml"
        )
    out.say(
        f"{len(outcome.queued):,} queued, {len(outcome.held):,} held, "
        f"{len(outcome.unchanged):,} unchanged"
    )


def show_revision(out: Console, offer: RevisionOffer) -> None:
    """The whole text with its passages, then what deserves a second look."""
    revision, checks = offer.revision, offer.verification.checks
    out.say(text := dump(of(revision)))
    for name, image in revision.images.items():
        out.say(f"Image {name}: {short(image)}")
    if offer.signed:
        out.say("\n".join(["Since the signed revision:", *diff(dump(of(offer.signed)), text), ""]))
    adopted = sum(check.adopted for check in checks)
    own = [check for check in checks if check.verdict is None and not check.adopted]
    judged = [check for check in checks if check.verdict and check.verdict.model]
    for check in judged:
        out.say(f"Paraphrase, passed by a model: {check.claim.text}")
    for check in own:
        out.say(f"Your own statement, with no source: {check.claim.text}")
    exact = len(checks) - len(judged) - len(own) - adopted
    out.say(
        f"{count(len(checks), 'claim')}: {exact} word for word, {len(judged)} paraphrased, "
        f"{len(own)} your own" + (f", {adopted} adopted and unverified" if adopted else "")
    )
    out.say(f"Address: {offer.address or 'none; a module, shown on the pages that list it'}")
