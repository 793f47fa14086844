"""The thin layer, and Python's values."""

import array
import math
import struct
from concurrent.futures import ThreadPoolExecutor
from types import MappingProxyType
from urllib.request import urlopen

import pytest

import wshla
from wshla.exceptions import (
    ConnectionFailed,
    CouldNotEncode,
    CouldNotOpenFOM,
    FederationExecutionDoesNotExist,
    NameNotFound,
    NotConnected,
)

LOAD = {"Goods": "Milk", "Cooled": True, "Axles": [1.5, math.inf], "Seal": [1, 2, 3]}


def first(federate, kind):
    return next(event for event in federate.events() if isinstance(event, kind))


@pytest.fixture
def carry(join):
    """Sends values of a truck from one federate to another, and gives the event."""
    alice, bob = join("alice"), join("bob")
    bob.subscribe_objects("Car.Truck")
    truck = alice.register("Car.Truck")
    return lambda values: alice.update(truck, values) and first(bob, wshla.Updated)


@pytest.mark.parametrize(
    "values",
    [
        {"Load": LOAD, "Position": -0.1},
        {"Serial": 2**63 - 1},
        {"Serial": -(2**63)},
        {"Papers": b""},
        {"Papers": bytes(range(256)) * 4096},
        {"Load": LOAD | {"Goods": 7, "Axles": []}},
    ],
)
def test_values_arrive_as_they_were_sent(carry, values):
    event = carry(values)
    assert event.values == values
    assert {name: event.object[name] for name in values} == values


def test_other_forms_of_a_value_are_taken(carry):
    load = MappingProxyType({"Seal": b"\1\2\3", "Axles": array.array("f", LOAD["Axles"]), "Cooled": True, "Goods": 2})
    event = carry(MappingProxyType({"Load": load, "Papers": memoryview(b"ab"), "Position": math.nan}))
    assert (event.values["Load"], event.raw["Papers"]) == (LOAD, b"\0\0\0\2ab")
    assert math.isnan(event.values["Position"])


def test_raw_bytes_pass_and_those_that_do_not_decode_say_why(carry):
    assert carry({"Position": wshla.Raw(struct.pack(">d", 2.5))}).values == {"Position": 2.5}
    short = carry({"Position": wshla.Raw(b"\1")}).values["Position"]
    assert (short.data, short.error) == (b"\1", "HLAfloat64BE needs 8 bytes at offset 0, but there are 1")


ENDLESS = []
ENDLESS.append(ENDLESS)


@pytest.mark.parametrize(
    ("values", "error", "message"),
    [
        ({"Positon": 1}, NameNotFound, 'did you mean "Position"'),
        ({"Position": "far"}, CouldNotEncode, r'Position: expected HLAfloat64BE .*, found "far"'),
        ({"Position": None}, CouldNotEncode, "Position: expected a number.*found the NoneType"),
        ({"Position": b"12345678"}, CouldNotEncode, "expected HLAfloat64BE .*found 8 bytes"),
        ({"Papers": "abcd"}, CouldNotEncode, r"expected HLAopaqueData \(bytes\)"),
        ({"Serial": 2**63}, CouldNotEncode, "an integer from -9223372036854775808 to"),
        ({"Load": LOAD | {"Goods": "Silk"}}, CouldNotEncode, 'Load.Goods: .*did you mean "Milk"'),
        ({"Load": LOAD | {"Seal": b"1234"}}, CouldNotEncode, r"Load.Seal: expected Seal \(3 elements\), found 4"),
        ({"Load": ENDLESS}, CouldNotEncode, "nested more than 64 deep"),
        ([1], TypeError, "expected a dict of values by name, found the list"),
    ],
)
def test_a_wrong_value_is_refused_and_nothing_is_sent(carry, values, error, message):
    with pytest.raises(error, match=message):
        carry(values)
    assert carry({"Serial": 1}).object.values == {"Serial": 1}


def test_objects_follow_the_events(join):
    alice, bob = join("alice"), join("bob")
    bob.subscribe_objects("Car", ["Position"])
    car = alice.register("Car", "red")
    seen = first(bob, wshla.Discovered).object
    assert (dict(bob.objects), seen.class_name, seen.is_local, car.is_local) == ({"red": seen}, "Car", False, True)
    assert ("Position" in seen, seen.get("Position", 7)) == (False, 7)
    with pytest.raises(KeyError, match="red has no value of Position yet"):
        seen["Position"]
    alice.update(car, {"Position": 1}, tag="t")
    match first(bob, wshla.Updated):
        case wshla.Updated(object, {"Position": position}, tag=b"t", producer=alice.handle):
            assert (object, position, repr(seen)) == (seen, 1, """<Car "red" {'Position': 1.0}>""")
        case other:
            pytest.fail(repr(other))
    alice.delete(car)
    assert (first(bob, wshla.Removed).object.exists, len(bob.objects)) == (False, 0)


def test_threads_run_in_lockstep_in_integer_time(join):
    def run(federate):
        federate.subscribe_interactions("Stop")
        federate.synchronize("ready", 2)
        heard = []
        for step in federate.steps(until=30):
            heard += [(step.time, event.values) for event in step.events if isinstance(event, wshla.Interaction)]
            federate.send("Stop", {"Why": f"{federate.name} {step.time}"})
        return heard

    federates = [join(name, step=10, time_implementation="HLAinteger64Time") for name in ("a", "b")]
    with ThreadPoolExecutor() as pool:
        heard, _ = pool.map(run, federates)
    assert heard == [(10, {"Why": "b 0"}), (20, {"Why": "b 10"})]
    assert federates[0].advance_to_next(30).time == 30


def test_a_step_keeps_its_events_until_they_are_asked_for(join):
    alice, bob = join("alice", step=1), join("bob", step=1)
    bob.subscribe_interactions("Stop")
    alice.send("Stop", {"Why": "ice"})
    with ThreadPoolExecutor() as pool:
        _, step = pool.map(lambda federate: federate.advance(1), [alice, bob])
    bob.close()
    assert [event.values for event in step.events] == [{"Why": "ice"}]
    assert step.events is step.events
    assert "ice" in repr(step)


def test_closing_ends_the_events_of_another_thread_and_a_lost_server_raises(join, server):
    alice, bob = join("alice"), join("bob")
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(list, alice.events())
        assert alice.next_event(0.05) is None
        alice.close()
        assert waiting.result() == []
    server.close()
    events = bob.events()
    assert isinstance(next(events), wshla.callbacks.ConnectionLost)
    with pytest.raises(NotConnected):
        next(events)


def test_mistakes_in_joining_say_what_would_be_right(server, modules):
    for error, message, url, settings in [
        (FederationExecutionDoesNotExist, "give FOM modules", server.url, {}),
        (CouldNotOpenFOM, "absent.xml: No such file", server.url, {"modules": ["absent.xml"]}),
        (CouldNotOpenFOM, "the server has no such module", server.url, {"modules": [wshla.Designator("absent.xml")]}),
        (TypeError, "argument 'modules': expected a list of", server.url, {"modules": "road.xml"}),
        (TypeError, "unexpected keyword argument 'steps'", server.url, {"steps": 1}),
        (TypeError, r"join\(\) argument 'token'", server.url, {"token": 1}),
        (ValueError, "a number of seconds", server.url, {"ca": None, "resume_window": float("nan")}),
        (ConnectionFailed, "the URL must be SCHEME", "ftp://127.0.0.1", {}),
    ]:
        with pytest.raises(error, match=message):
            wshla.join("road", url, **settings)
    server.close()
    with pytest.raises(ConnectionFailed, match=f"no session with an RTI at {server.url[7:]}: .*refused"):
        wshla.join("road", server.url, modules=modules)


@pytest.mark.parametrize("updates", [0, 20])
def test_an_evicted_federate_raises_the_reason_from_its_loop_and_closes_quietly(join, server, updates):
    alice = join("alice", step=1)
    car = alice.register("Car", "red")
    with pytest.raises(wshla.exceptions.FederateNotExecutionMember, match="an admin has evicted this federate"):
        for step in alice.steps():
            if step.time == 3:
                urlopen(f"{server.url}/v1/federations/road/evict", b'{"federate": "alice"}').close()
            for _ in range(updates):
                alice.update(car, {"Position": step.time})
    alice.close()


def test_register_all_creates_every_object_or_none(join):
    alice, bob = join("alice"), join("bob")
    cars = alice.register_all("Car", (colour for colour in ("red", "blue")))
    assert [(car.name, car.class_name) for car in cars] == [("red", "Car"), ("blue", "Car")]
    assert cars == [alice.objects["red"], alice.objects["blue"]]
    with pytest.raises(wshla.exceptions.ObjectInstanceNameInUse, match="blue"):
        bob.register_all("Car", ["green", "blue"])
    with pytest.raises(TypeError, match="argument 'names': expected a list of str"):
        bob.register_all("Car", "green")
    assert (list(bob.objects), bob.register_all("Car", [])) == ([], [])
    assert alice.register("Car", "green").exists
