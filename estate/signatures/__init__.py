"""The schemes by which an editor signs."""

from estate.domain.signatures import Key


def is_valid(key: Key, statement: bytes, proof: str) -> bool:
    if key.scheme == "passkey":
        from estate.signatures import passkey

        return passkey.is_valid(key.public, statement, proof)
    from estate.signatures import ssh

    return ssh.is_valid(key.public, statement, proof)
