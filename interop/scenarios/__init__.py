"""Scenarios for two federates, Ann and Bob, with a module for each service group. They run on any client."""

from inspect import getmembers, isfunction

from harness.federate import Federate

from . import ddm, declaration, depot, federation, mom, objects, ownership, support, time

SCENARIOS = {
    f"{group.__name__.rpartition('.')[2]}.{name}": scenario
    for group in (federation, declaration, objects, ownership, time, ddm, support, mom)
    for name, scenario in getmembers(group, isfunction)
    if scenario.__module__ == group.__name__ and not name.startswith("_")
}


class _InTurn(Federate):
    """Lets the RTI have the other federate's calls before this one's, as the scenarios assume.

    A pipelined call returns before the RTI has it, so a later call of another federate could overtake it.
    """

    def __init__(self, federate, unflushed):
        super().__init__()
        self._federate, self._unflushed, self.edition = federate, unflushed, federate.edition

    def call(self, service, *arguments):
        for other in self._unflushed - {self._federate}:
            other.flush()
            self._unflushed.remove(other)
        self._unflushed.add(self._federate)
        return self._federate.call(service, *arguments)

    def connect(self, settings):
        self._federate.connect(settings)

    def fetch(self):
        return self._federate.fetch()


def run_scenario(scenario, ann, bob):
    """Runs a scenario with both federates in a new federation. It must expect every callback that comes."""
    unflushed = set()
    ann, bob = _InTurn(ann, unflushed), _InTurn(bob, unflushed)
    depot.create_and_join(ann, bob)
    scenario(ann, bob)
    ann.expect_nothing()
    bob.expect_nothing()
