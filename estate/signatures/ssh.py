"""SSH signatures, as OpenSSH's PROTOCOL.sshsig and PROTOCOL.u2f define them.

`ssh-keygen` signs, so that agents, passphrases and hardware keys work and no private key enters
this process. Checking is done here, since a release can hold thousands of signatures.
"""

import hashlib
import subprocess
import tempfile
from base64 import b64decode, b64encode
from pathlib import Path

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, padding, rsa, utils
from cryptography.hazmat.primitives.serialization import load_ssh_public_key

from estate.domain.errors import InputError

NAMESPACE = "estate"

_MAGIC = b"SSHSIG"
_DIGESTS = {b"sha256": hashlib.sha256, b"sha512": hashlib.sha512}
_RSA_HASHES = {b"rsa-sha2-256": hashes.SHA256(), b"rsa-sha2-512": hashes.SHA512()}
_CURVE_HASHES = {256: hashes.SHA256(), 384: hashes.SHA384(), 521: hashes.SHA512()}
_USER_PRESENT = 1


def public_key(line: str) -> str:
    """The type and key of a `.pub` file's line, without its comment."""
    if "PRIVATE KEY" in line:
        raise InputError("that is a private key; give its public half, the file ending in .pub")
    public = " ".join(line.split()[:2])
    try:
        key = load_ssh_public_key(public.encode())
    except (ValueError, NotImplementedError, UnsupportedAlgorithm) as error:
        raise InputError(
            "that is neither an SSH public key nor a file that holds one; "
            "make one with `ssh-keygen -t ed25519`, and give the file ending in .pub"
        ) from error
    if "-cert-" in public.split()[0] or public.startswith("ssh-dss"):
        raise InputError("certificates and DSA keys cannot sign; use an Ed25519, ECDSA or RSA key")
    if isinstance(key, rsa.RSAPublicKey) and key.key_size < 2048:
        raise InputError("that RSA key is under 2048 bits; make one with `ssh-keygen -t ed25519`")
    return public


def sign(key_file: Path, statement: bytes) -> tuple[str, str]:
    """The public half of the key, and its proof over the statement."""
    with tempfile.TemporaryDirectory() as folder:
        # A file, since ssh-keygen asks for a passphrase only if standard input is the terminal.
        message = Path(folder, "statement")
        message.write_bytes(statement)
        command = ["ssh-keygen", "-q", "-Y", "sign", "-n", NAMESPACE, "-f", str(key_file.resolve())]
        try:
            done = subprocess.run([*command, str(message)], check=False)
        except FileNotFoundError as error:
            raise InputError("signing needs `ssh-keygen`; install OpenSSH's client") from error
        if done.returncode:
            raise InputError(f"ssh-keygen could not sign with {key_file}; nothing was signed")
        proof = "".join(message.with_suffix(".sig").read_text().splitlines()[1:-1])
    (public,), _ = _strings(b64decode(proof)[len(_MAGIC) + 4 :], 1)
    (kind,), _ = _strings(public, 1)
    return f"{kind.decode()} {b64encode(public).decode()}", proof


def is_valid(public: str, statement: bytes, proof: str) -> bool:
    try:
        (_, _, _, algorithm, signature), _ = _strings(b64decode(proof)[len(_MAGIC) + 4 :], 5)
        signed = (NAMESPACE.encode(), b"", algorithm, _DIGESTS[algorithm](statement).digest())
        _verify(public, _MAGIC + b"".join(len(s).to_bytes(4) + s for s in signed), signature)
    except InvalidSignature, ValueError, LookupError:
        return False
    return True


def _verify(public: str, message: bytes, signature: bytes) -> None:
    (algorithm, raw), trailer = _strings(signature, 2)
    if public.startswith("sk-"):
        # A hardware key signs its application, its flags and counter, then the message.
        parts, _ = _strings(b64decode(public.split()[1]), 4 if "ecdsa" in public[:9] else 3)
        if not trailer[0] & _USER_PRESENT:
            raise InvalidSignature
        message = hashlib.sha256(parts[-1]).digest() + trailer + hashlib.sha256(message).digest()
    match key := load_ssh_public_key(public.encode()):
        case ed25519.Ed25519PublicKey():
            key.verify(raw, message)
        case ec.EllipticCurvePublicKey():
            (r, s), _ = _strings(raw, 2)
            encoded = utils.encode_dss_signature(int.from_bytes(r), int.from_bytes(s))
            key.verify(encoded, message, ec.ECDSA(_CURVE_HASHES[key.key_size]))
        case rsa.RSAPublicKey():
            key.verify(raw, message, padding.PKCS1v15(), _RSA_HASHES[algorithm])
        case _:
            raise InvalidSignature


def _strings(data: bytes, count: int) -> tuple[list[bytes], bytes]:
    """The first length-prefixed strings of SSH's wire format, and what follows them."""
    strings = []
    for _ in range(count):
        end = 4 + int.from_bytes(data[:4])
        if end > len(data):
            raise ValueError("cut short")
        strings.append(data[4:end])
        data = data[end:]
    return strings, data
