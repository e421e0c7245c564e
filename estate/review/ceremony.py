"""The server's half of signing with a passkey."""

from flask import request

from estate.domain.errors import InputError
from estate.domain.signatures import Key, Signable, Signature, statement
from estate.domain.values import Digest
from estate.review import access
from estate.review.desk import desk, seconds, visit
from estate.signatures import passkey


def passkeys() -> list[Key]:
    """The enrolled keys that a browser can use here."""
    keys = (key for key in visit().glance.keys if key.scheme == "passkey")
    return [key for key in keys if passkey.works_at(desk().origin, key.public)]


def challenge(kind: Signable, name: Digest) -> dict[str, str]:
    if not (publics := [key.public for key in passkeys()]):
        raise InputError("Signing here needs a passkey. Add one under Editors.")
    nonce, message = desk().nonces.issue(), statement(visit().glance.ledger_id, kind, name)
    return {
        "nonce": nonce,
        "options": passkey.request_options(desk().origin, publics, message, nonce),
    }


def nonce() -> str:
    """The one that this request answers. No other request can use it again."""
    given = request.form.get("nonce", "")
    if not desk().nonces.spend(given):
        raise InputError("The passkey's answer is missing, late or used already. Try again.")
    return given


def signature(kind: Signable, name: Digest) -> Signature:
    """The signature in this request's form, which also signs its editor in."""
    proof = str(passkey.Proof(desk().origin, nonce(), request.form.get("answer", "")))
    message = statement(visit().glance.ledger_id, kind, name)
    for key in passkeys():
        if passkey.is_valid(key.public, message, proof):
            access.sign_in(key)
            return Signature(key.id, proof, seconds())
    raise InputError("No enrolled passkey signed exactly this. Nothing was signed.")
