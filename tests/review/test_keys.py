"""Enrolling and retiring passkeys, and the way back from a lost one."""

import httpx2
import pytest
from msgspec.structs import replace

from estate.domain.errors import EstateError
from estate.domain.signatures import RevisionSigned, statement
from estate.pipeline import keys
from estate.signatures import is_valid

from ..owner import make_key


def enrolled(owner):
    return [(key["editor"], key["scheme"]) for key in owner.json("editor", "list")]


def test_the_first_passkey_needs_the_printed_link_which_works_once(owner, desk, visitors):
    stranger = httpx2.Client(base_url=desk.origin, headers={"Origin": desk.origin})
    assert stranger.post("/passkey/options", data={"editor": "Anyone"}).status_code == 403
    assert stranger.post("/passkey", data={"editor": "Anyone"}).status_code == 403
    assert stranger.get("/join/a-guess").status_code == 410
    link = desk.link(desk.first_invitation)
    visitors(desk.origin).make_passkey(link, "First Editor")
    assert enrolled(owner) == [("First Editor", "passkey")]
    assert stranger.get(link).status_code == 410


def test_a_second_editor_can_do_nothing_until_signed_in_or_once_retired(
    owner, desk, editor, visitors
):
    editor.open("/editors").click("Make a link")
    second = visitors(desk.origin)
    second.make_passkey(editor.page.get_by_label("Send them this link").input_value(), "Second")
    code = second.page.locator("#code").inner_text()
    second.open("/articles/queues").press("o")
    second.sees("Sign in first")
    assert enrolled(owner) == [("First Editor", "passkey")]

    editor.open("/editors").sees(code)
    editor.click("Enrol")
    second.open("/articles/queues").press("s")
    second.sees("Signed: Queues")

    editor.click("Retire", within=editor.page.locator("#enrolled .item", has_text="Second"))
    second.press("o")
    second.sees("Sign in first")
    owner("ledger", "verify")


def test_a_spare_key_is_the_way_back_from_a_lost_passkey(owner, desk, editor, visitors, tmp_path):
    spare = make_key(tmp_path / "spare")
    editor.open("/editors").sees("only one key")
    editor.page.get_by_label("Editor’s name").fill("First Editor")
    editor.page.get_by_label("Public key").fill(spare.with_suffix(".pub").read_text().strip())
    editor.click("Add the SSH key")
    editor.click("Enrol")
    editor.open("/articles/queues").press("s")
    lost = owner.json("editor", "list")[0]["key"]

    anew = visitors(desk.origin)
    anew.make_passkey(desk.link(desk.invitations.issue()), "First Editor")
    code = anew.page.locator("#code").inner_text()
    stranger = make_key(tmp_path / "stranger")
    owner("editor", "approve", code, "--signed-by", stranger, typed="y\n", status=2)
    owner("editor", "approve", code, "--signed-by", spare, typed="n\n", status=1)
    owner("editor", "approve", code, "--signed-by", spare, typed="y\n")
    anew.open("/editors").click("Retire", within=anew.page.locator(".item", has_text=lost))

    anew.open("/articles/batches").press("s")
    assert owner.json("status")["queued"] == []
    assert enrolled(owner) == [("First Editor", "ssh"), ("First Editor", "passkey")]
    owner("ledger", "verify")


def test_a_passkey_s_signature_holds_for_one_digest_and_one_request(owner, desk, editor):
    editor.open("/articles/queues")
    with editor.page.expect_request("**/sign") as sent:
        editor.press("s")
    [key] = keys.active_keys(owner.estate)
    with owner.estate.ledger.transaction() as tx:
        [(_, _, signed)], ledger = tx.history(RevisionSigned), tx.ledger_id
        with pytest.raises(EstateError, match="does not match the signature"):
            keys.record(tx, replace(signed, revision="0" * 64))
    proof = signed.signature.proof
    assert is_valid(key, statement(ledger, "revision", signed.revision), proof)
    assert not is_valid(key, statement(ledger, "frame", signed.revision), proof)
    assert not is_valid(key, statement("another", "revision", signed.revision), proof)
    assert not is_valid(key, statement(ledger, "revision", signed.revision), proof[:-9])

    again = httpx2.post(
        sent.value.url, data=sent.value.post_data_json, headers={"Origin": desk.origin}
    )
    assert (again.status_code, "used already" in again.text) == (400, True)
