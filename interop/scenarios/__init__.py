"""Scenarios for two federates, Ann and Bob, with a module for each service group. They run on any client."""

from inspect import getmembers, isfunction

from . import ddm, declaration, depot, federation, mom, objects, ownership, support, time

SCENARIOS = {
    f"{group.__name__.rpartition('.')[2]}.{name}": scenario
    for group in (federation, declaration, objects, ownership, time, ddm, support, mom)
    for name, scenario in getmembers(group, isfunction)
    if scenario.__module__ == group.__name__ and not name.startswith("_")
}


def run_scenario(scenario, ann, bob):
    """Runs a scenario with both federates in a new federation. It must expect every callback that comes."""
    depot.create_and_join(ann, bob)
    scenario(ann, bob)
    ann.expect_nothing()
    bob.expect_nothing()
