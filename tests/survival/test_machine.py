"""In whatever order an owner works, the promises hold. `benchmarks.machine` goes further."""

import shutil
from copy import deepcopy

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from .world import FRAME, PLACES, TOPICS, World

texts = st.sampled_from([*TOPICS, FRAME])


class Owning(RuleBasedStateMachine):
    def __init__(self, begun, files):
        super().__init__()
        self.world = deepcopy(begun)
        shutil.rmtree(begun.root)
        shutil.copytree(files, begun.root, symlinks=True)

    @rule(name=texts, run=st.booleans())
    def edit(self, name, run):
        self.world.edit(name)
        if run:
            self.world.run()

    @rule(name=texts, edited=st.booleans())
    def sign(self, name, edited):
        if edited:
            self.world.edit(name)
        self.world.sign(name)

    @rule()
    def publish(self):
        self.world.publish()

    @rule(topic=st.sampled_from(TOPICS), place=st.sampled_from([*PLACES[::-1], None]))
    def move(self, topic, place):
        self.world.move(topic, place)

    @rule()
    def rollback(self):
        self.world.rollback()

    @rule(generations=st.integers(0, 3))
    def restore(self, generations):
        if generations:
            self.world.go_back(generations)
        else:
            self.world.lose_the_ledger()

    @invariant()
    def the_promises_hold(self):
        self.world.check()


def explore(folder, key, **options):
    begun = World(folder / "estate", key)
    begun.begin()
    files = begun.owner.copy_to(folder / "begun").root
    # Each step runs real commands, so a failure is reported as found, and not shrunk.
    limits = settings(phases=[Phase.generate], suppress_health_check=list(HealthCheck), **options)
    run_state_machine_as_test(lambda: Owning(begun, files), settings=limits)


def test_the_promises_hold_in_any_order_of_work(tmp_path, key):
    explore(tmp_path, key, max_examples=4, stateful_step_count=6)
