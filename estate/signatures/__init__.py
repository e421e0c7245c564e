"""The schemes by which an editor signs."""

from estate.domain.signatures import Key


def is_valid(key: Key, statement: bytes, proof: str) -> bool:
    from estate.signatures import ssh

    return key.scheme == "ssh" and ssh.is_valid(key.public, statement, proof)
