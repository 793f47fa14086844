"""Regions, ownership, saves and restores. The Rust layer's tests have their rules."""

import asyncio
import pickle
from pathlib import Path

import pytest

import wshla
from wshla import aio, callbacks, exceptions


@pytest.fixture
def modules():
    return [Path(__file__).parents[3] / "examples" / name for name in ("road.xml", "stretches.xml")]


def first(federate, kind):
    return next(event for event in federate.events(60) if isinstance(event, kind))


def test_a_region_has_points_pairs_or_ranges(join):
    alice, bob = join("alice"), join("bob")
    bob.subscribe_objects("Car", region={"Kilometre": range(10)})
    bob.subscribe_interactions("Radio", region={"Kilometre": (5, 10)})
    car = alice.register("Car", "red", region={"Kilometre": 50})
    for at in (10, 9):
        alice.place(car, {"Kilometre": at})
        alice.update(car, {"Position": at})
    for at in (4, 5):
        alice.send("Radio", {"Text": str(at)}, region={"Kilometre": at})
    # A car that enters brings its last value.
    assert [first(bob, wshla.Updated).values for _ in range(2)] == [{"Position": 10}, {"Position": 9}]
    assert first(bob, wshla.Interaction).values == {"Text": "5"}
    for wrong in (-1, 0.5, range(0, 10, 2), (1, 2, 3), "ab"):
        with pytest.raises(TypeError, match=r"place\(\) argument 'region': expected for Kilometre an int"):
            alice.place(car, {"Kilometre": wrong})
    with pytest.raises(exceptions.InvalidRangeBound, match="upper <= 100"):
        alice.place(car, {"Kilometre": 100})


def test_an_attribute_is_handed_over_or_denied(join):
    alice, bob = join("alice"), join("bob")
    bob.subscribe_objects("Car")
    car = alice.register("Car", "red")
    seen = first(bob, wshla.Discovered).object
    bob.acquire(seen, ["Position"])
    alice.rti.attribute_ownership_release_denied(car, first(alice, wshla.Ownership).attributes, "busy")
    denial = first(bob, wshla.Ownership)
    assert (denial.change, denial.object, denial.attributes, denial.tag) == ("denied", seen, ["Position"], b"busy")
    bob.acquire(seen, ["Position"])
    alice.release(car, first(alice, wshla.Ownership).attributes)
    assert first(bob, wshla.Ownership).change == "acquired"
    assert (alice.owned(car), bob.owned(seen)) == (["HLAprivilegeToDeleteObject"], ["Position"])


def test_a_state_that_cannot_be_pickled_fails_the_save_and_says_why(join, tmp_path):
    alice = join("alice", saves=tmp_path)
    alice.state["car"] = alice.register("Car")
    alice.save("noon")
    with pytest.raises(exceptions.RTIinternalError, match=r"cannot pickle 'wshla\.Object'"):
        alice.next_event(60)
    first(alice, callbacks.FederationNotSaved)


def test_a_state_that_version_0_1_0_pickled_still_loads():
    saved = (
        b"\x80\x04\x95>\x00\x00\x00\x00\x00\x00\x00}\x94\x8c\x06module\x94\x8c\rwshla._common"
        b"\x94\x8c\nDesignator\x94\x93\x94)\x81\x94]\x94\x8c\x08road.xml\x94abs."
    )
    assert pickle.loads(saved) == {"module": wshla.Designator("road.xml")}


def test_new_asyncio_federates_take_the_names_objects_and_state_of_a_save(modules, tmp_path):
    async def run(url, restores):
        async with aio.join(
            "road",
            url,
            name=None if restores else "alice",
            federate_type="driver",
            modules=modules,
            step=1,
            saves=tmp_path,
        ) as me:
            if restores:
                await me.restore("noon")
            else:
                me.state[1, 2] = {float("inf")}
                await me.register("Car", "red", region={"Kilometre": 0})
            seen = []
            async for step in me.steps(4):
                seen.append((step.time, me.objects["red"].get("Position")))
                await me.place(me.objects["red"], {"Kilometre": int(step.time)})
                await me.update(me.objects["red"], {"Position": step.time})
                if step.time == 1:
                    await me.save("noon")
            return me.name, me.state, seen

    outcomes = []
    for restores in (False, True):
        with wshla.Server(data_dir=tmp_path / "rti") as server:
            outcomes.append(asyncio.run(run(server.url, restores)))
    assert outcomes[0][2] == [(0, None), (1, 0), (2, 1), (3, 2)]
    assert outcomes[1] == ("alice", {(1, 2): {float("inf")}}, [(2, 1), (3, 2)])
