from .batch import make_estate, soak


def test_faults_and_kills_neither_pass_the_cap_nor_repeat_a_recorded_call(tmp_path, scripted):
    owner = make_estate(tmp_path / "estate", 4)
    # Too low even if no fault or kill wastes a call.
    seen = soak(owner, scripted, concurrency=3, cap=0.09, kills=2, seed=1)
    assert seen["kills"] and seen["cap reached"]
    assert seen["billed under the cap"] <= seen["cap"]
    assert seen["billed in all"] <= seen["counted in all"]
    assert seen["recorded answers"] > 12 and seen["repeated"] == 0
    assert seen["queued"] + seen["held"] == 4
