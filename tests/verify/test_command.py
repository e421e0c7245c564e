import json

from click.testing import CliRunner

from estate.cli import main

SOURCE = "Results are in. Staff liked it in 14 departments.\u2028Nobody left."


def verify(tmp_path, *lines, options=("--json",)):
    path = tmp_path / "claims.jsonl"
    path.write_text("\n".join(lines), "utf-8")
    arguments = ["verify", "--claims", str(path), *options]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def line(name, claim, **more):
    return json.dumps(
        {"id": name, "claim": claim, "source_text": SOURCE, **more}, ensure_ascii=False
    )


def test_each_claim_gets_its_verdict_evidence_and_reason(tmp_path):
    lines = (
        line("a", "Nobody left.", note="ignored"),
        "",
        line(2, "Staff liked it in 41 departments."),
    )
    result = verify(tmp_path, *lines)
    first, second = json.loads(result.stdout)
    assert result.exit_code == 1
    assert (first["id"], first["supported"], first["score"]) == ("a", True, 1)
    assert second == {
        "id": 2,
        "supported": False,
        "score": 0,
        "evidence": "Staff liked it in 14 departments.",
        "reason": "41 is not in the source, which says 14",
        "spans": [[16, 49]],
    }


def test_it_succeeds_when_every_claim_is_supported_and_ends_with_counts(tmp_path):
    result = verify(tmp_path, line("a", "liked it", quotation=True), options=())
    assert (result.exit_code, result.output) == (0, "1 claim: 1 supported, 0 not.\n")


def test_every_bad_line_is_reported_together(tmp_path):
    huge = line("c", "Yes.", source_text="x" * 2_000_001)
    result = verify(tmp_path, line("a", "Yes."), "{oops", '{"id": "b", "claim": "Yes."}', huge)
    assert (result.exit_code, result.stdout) == (2, "")
    malformed, incomplete, oversized = result.stderr.splitlines()
    assert "claims.jsonl:2: " in malformed
    assert "claims.jsonl:3: " in incomplete
    assert "missing required field `source_text`" in incomplete
    assert "claims.jsonl:4: source_text is over 2,000,000 characters" in oversized
