import hashlib
import subprocess
from base64 import b64decode, b64encode

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from hypothesis import given
from hypothesis import strategies as st

from estate.domain.errors import InputError
from estate.signatures import ssh

from ..owner import make_key
from ..programs import program


@pytest.mark.parametrize("kind", ["ed25519", "ecdsa", "rsa"])
def test_a_proof_holds_for_one_key_and_one_statement(tmp_path, kind, key):
    file = make_key(tmp_path / "key", kind)
    public, proof = ssh.sign(file, b"this")
    assert public == ssh.public_key(file.with_suffix(".pub").read_text())
    assert ssh.is_valid(public, b"this", proof)
    assert not ssh.is_valid(public, b"that", proof)
    assert not ssh.is_valid(ssh.sign(key, b"this")[0], b"this", proof)


def test_a_signature_made_for_another_purpose_does_not_count(key):
    command = [program("ssh-keygen"), "-q", "-Y", "sign", "-n", "git", "-f", key]
    armoured = subprocess.run(command, input=b"this", capture_output=True, check=True).stdout
    public = ssh.public_key(key.with_suffix(".pub").read_text())
    assert not ssh.is_valid(public, b"this", "".join(armoured.decode().splitlines()[1:-1]))


def wire(*strings):
    return b"".join(len(string).to_bytes(4) + string for string in strings)


def hardware_proof(flags):
    """What a security key would answer, made in software."""
    private, kind = Ed25519PrivateKey.generate(), b"sk-ssh-ed25519@openssh.com"
    public = wire(kind, private.public_key().public_bytes_raw(), b"ssh:")
    message = b"SSHSIG" + wire(b"estate", b"", b"sha512", hashlib.sha512(b"this").digest())
    trailer = bytes([flags]) + (7).to_bytes(4)
    raw = private.sign(
        hashlib.sha256(b"ssh:").digest() + trailer + hashlib.sha256(message).digest()
    )
    blob = wire(public, b"estate", b"", b"sha512", wire(kind, raw) + trailer)
    proof = b64encode(b"SSHSIG" + (1).to_bytes(4) + blob).decode()
    return f"{kind.decode()} {b64encode(public).decode()}", proof


def test_a_hardware_key_signs_only_when_touched(tmp_path):
    public, proof = hardware_proof(flags=1)
    file = tmp_path / "proof"
    file.write_text(f"-----BEGIN SSH SIGNATURE-----\n{proof}\n-----END SSH SIGNATURE-----\n")
    agrees = [program("ssh-keygen"), "-Y", "check-novalidate", "-n", "estate", "-s", file]
    subprocess.run(agrees, input=b"this", check=True)
    assert ssh.is_valid(ssh.public_key(public), b"this", proof)
    public, proof = hardware_proof(flags=0)
    assert not ssh.is_valid(public, b"this", proof)


@given(st.binary(max_size=200), st.integers(0, 200))
def test_a_mangled_proof_is_only_invalid(noise, cut):
    public, proof = hardware_proof(flags=1)
    assert not ssh.is_valid(public, b"that", b64encode(b64decode(proof)[:cut] + noise).decode())


def test_a_private_key_is_not_taken_for_a_public_one(key):
    with pytest.raises(InputError, match="private"):
        ssh.public_key(key.read_text())
