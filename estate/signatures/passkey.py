"""Passkey signatures: WebAuthn assertions whose challenge is the hash of a statement and a nonce.

A proof holds all that is needed to check it again, years later and with no browser.
"""

from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple, Self
from urllib.parse import urlsplit

import msgspec
import webauthn
from webauthn.helpers import base64url_to_bytes, bytes_to_base64url, structs
from webauthn.helpers.exceptions import WebAuthnException

from estate.domain.errors import InputError
from estate.domain.values import Value, encode

_REQUIRED = structs.UserVerificationRequirement.REQUIRED


class Passkey(NamedTuple):
    """The three words of a passkey's `Key.public`."""

    host: str
    """The only host at which browsers will use it."""
    credential: str
    key: str

    @classmethod
    def of(cls, public: str) -> Self:
        return cls(*public.split())


class Proof(Value, frozen=True):
    origin: str
    nonce: str
    assertion: str
    """The browser's answer, as JSON."""

    def __str__(self) -> str:
        return encode(self).decode()


def creation_options(origin: str, editor: str, site: str, nonce: str) -> str:
    """What a browser needs to make a passkey, as JSON."""
    options = webauthn.generate_registration_options(
        rp_id=_host(origin),
        rp_name=site,
        user_name=f"{editor} ({site})",
        challenge=nonce.encode(),
        authenticator_selection=structs.AuthenticatorSelectionCriteria(
            resident_key=structs.ResidentKeyRequirement.PREFERRED, user_verification=_REQUIRED
        ),
    )
    return webauthn.options_to_json(options)


def public_key(origin: str, nonce: str, attestation: str) -> str:
    """The passkey that a browser made, as a `Key` spells it."""
    try:
        made = webauthn.verify_registration_response(
            credential=attestation,
            expected_challenge=nonce.encode(),
            expected_rp_id=_host(origin),
            expected_origin=origin,
            require_user_verification=True,
        )
    except (WebAuthnException, ValueError) as error:
        raise InputError(f"the browser's passkey cannot be used: {error}") from error
    parts = map(bytes_to_base64url, (made.credential_id, made.credential_public_key))
    return " ".join(Passkey(_host(origin), *parts))


def works_at(origin: str, public: str) -> bool:
    return Passkey.of(public).host == _host(origin)


def request_options(origin: str, publics: Iterable[str], statement: bytes, nonce: str) -> str:
    """What a browser needs to have one of these passkeys sign, as JSON."""
    credentials = (base64url_to_bytes(Passkey.of(public).credential) for public in publics)
    options = webauthn.generate_authentication_options(
        rp_id=_host(origin),
        challenge=_challenge(statement, nonce),
        allow_credentials=[structs.PublicKeyCredentialDescriptor(name) for name in credentials],
        user_verification=_REQUIRED,
    )
    return webauthn.options_to_json(options)


def is_valid(public: str, statement: bytes, proof: str) -> bool:
    try:
        passkey, given = Passkey.of(public), msgspec.json.decode(proof, type=Proof)
        webauthn.verify_authentication_response(
            credential=given.assertion,
            expected_challenge=_challenge(statement, given.nonce),
            expected_rp_id=passkey.host,
            expected_origin=given.origin,
            credential_public_key=base64url_to_bytes(passkey.key),
            # Proofs are checked again in any order, and synced passkeys keep no count.
            credential_current_sign_count=0,
            require_user_verification=True,
        )
    except WebAuthnException, msgspec.DecodeError, ValueError:
        return False
    return works_at(given.origin, public)


def _challenge(statement: bytes, nonce: str) -> bytes:
    return sha256(statement + nonce.encode()).digest()


def _host(origin: str) -> str:
    return urlsplit(origin).hostname or ""
