"""The schemes by which an editor signs."""

from estate.domain.signatures import Key
lazy from estate.signatures import passkey, ssh


def is_valid(key: Key, statement: bytes, proof: str) -> bool:
    if key.scheme == "passkey":
        return passkey.is_valid(key.public, statement, proof)
    return ssh.is_valid(key.public, statement, proof)
