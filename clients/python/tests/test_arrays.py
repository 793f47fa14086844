"""NumPy arrays as values, and as one attribute of many objects."""

import array
import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import wshla
from wshla import aio
from wshla.exceptions import (
    AttributeNotOwned,
    CouldNotDecode,
    CouldNotEncode,
    InvalidLogicalTime,
    NameNotFound,
    ObjectInstanceNotKnown,
)

VECTOR = np.dtype([("X", "f8"), ("Y", "f8"), ("Z", "f8")])
STATE = np.dtype([("Mood", "u1"), ("Nest", VECTOR), ("Grid", "i4", (2, 3))])
GRID = [[1, 2, 3], [4, 5, 6]]


@pytest.fixture
def modules(modules):
    return [*modules, Path(__file__).with_name("arrays.xml")]


@pytest.fixture
def alice(join):
    return join("alice")


@pytest.fixture
def birds(alice):
    return alice.register_all("Bird", ["a", "b", "c"])


def assert_same(found, wanted):
    np.testing.assert_array_equal(found, wanted, strict=True)


@pytest.mark.parametrize(
    ("name", "column", "last"),
    [
        ("Speed", np.array([np.nan, -np.inf, 0.5], "f4"), 0.5),
        ("Age", np.array([-(2**15), 0, 2**15 - 1], "i2"), 2**15 - 1),
        ("Flies", np.array([True, False, True]), True),
        ("Grid", np.array([GRID] * 3, "i4") * np.array([[[3]], [[2]], [[1]]], "i4"), GRID),
        ("Position", np.array([(1, 2, 3), (4, 5, 6), (7, 8, 9)], VECTOR), {"X": 7, "Y": 8, "Z": 9}),
        (
            "State",
            np.array([(mood, (1, 2, mood), GRID) for mood in (9, 1, 2)], STATE),
            {"Mood": "Alarmed", "Nest": {"X": 1, "Y": 2, "Z": 2}, "Grid": GRID},
        ),
        ("Song", np.arange(6.0).reshape(3, 2), [4, 5]),
        ("Song", np.empty((3, 0)), []),
        ("Route", np.array([[(1, 2, z)] for z in range(3)], VECTOR), [{"X": 1, "Y": 2, "Z": 2}]),
        ("Photo", np.arange(6, dtype="u1").reshape(3, 2), b"\4\5"),
        ("Ring", np.array([{"Place": place, "Number": 2**62} for place in "xyz"]), {"Place": "z", "Number": 2**62}),
    ],
)
def test_a_column_arrives_as_it_was_sent_and_as_plain_values(join, alice, birds, name, column, last):
    bob = join("bob")
    bob.subscribe_objects("Bird")
    alice.update_all(birds, {name: column}, tag="flock")
    updates = (event for event in bob.events() if isinstance(event, wshla.Updated))
    assert [next(updates).object.name for _ in birds] == ["a", "b", "c"]
    assert_same(bob.get_all(bob.objects.values(), name), column)
    assert_same(alice.get_all(birds, name), column)
    assert bob.objects["c"][name] == last
    assert type(bob.objects["c"][name]) is type(last)
    if column.dtype != object:
        assert_same(bob.objects["c"].array(name), column[2, ...])


def test_a_column_may_be_any_array_or_list_whose_values_fit(alice, birds):
    alice.update_all(
        iter(birds),
        {
            "Position": np.arange(9).reshape(3, 3).T,
            "Age": np.array([1.0, 2.0, 3.0])[::-1],
            "Speed": array.array("q", [1, 2, 3]),
            "Song": [[1], np.ones(2, "f2"), wshla.Raw(bytes(4))],
            "Ring": np.rec.array([(7, "x"), (8, "y"), (9, "z")], names="Number,Place"),
            "Flies": (True, False, np.True_),
        },
    )
    assert birds[1].values == {
        "Position": {"X": 1, "Y": 4, "Z": 7},
        "Age": 2,
        "Speed": 2,
        "Song": [1, 1],
        "Ring": {"Place": "y", "Number": 8},
        "Flies": False,
    }
    assert [birds[2][name] for name in ("Age", "Song", "Flies")] == [1, [], True]


@pytest.mark.parametrize("dtype", ["<f8", ">f8", "f4", "f2", "i1", ">u2", "<i4", "u8", object])
def test_an_array_gives_the_bytes_of_its_list(alice, birds, dtype):
    numbers = np.arange(24).astype(dtype)
    for name, value in [
        ("Song", numbers),
        ("Song", numbers[::-5]),
        ("Song", numbers[:0]),
        ("Grid", numbers[:6].reshape(3, 2).T),
        ("Speed", numbers[7]),
        ("Speed", numbers[7, ...]),
    ]:
        alice.update(birds[0], {name: value})
        alice.update(birds[1], {name: np.asarray(value).tolist()})
        assert birds[0].raw == birds[1].raw


def test_a_structured_array_is_also_an_array_of_its_fields(alice, birds):
    alice.update(birds[0], {"Grid": np.array([(1, 2, 3), (4, 5, 6)], VECTOR), "Position": np.ones(1, VECTOR)[0]})
    assert birds[0].values == {"Grid": GRID, "Position": {"X": 1, "Y": 1, "Z": 1}}


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"Age": np.arange(2)}, "Age: expected a value for each of 3 objects, found 2"),
        ({"Age": 7}, "Age: expected an array or a list with a value for each object, found the int 7"),
        ({"Ring": "abc"}, "Ring: expected an array or a list with a value for each object, found the str 'abc'"),
        (
            {"Age": np.array([1, 2, 2**15])},
            '"c": Age: expected HLAinteger16LE (an integer from -32768 to 32767), found 32768',
        ),
        ({"Age": np.array([1, 2, 2.5])}, "found 2.5"),
        ({"Age": np.array([1, 2, np.nan])}, 'found "NaN"'),
        ({"Age": np.ones((3, 1), int)}, "found [1]"),
        ({"Age": np.array(["1", "2", "3"])}, 'found "1"'),
        ({"Age": np.ma.array([1, 2, 3], mask=[0, 0, 1])}, '"c": Age: expected a number, a bool'),
        ({"Speed": np.array([1, 2, 1e39])}, '"c": Speed: expected HLAfloat32BE (a 32-bit floating-point number)'),
        ({"Speed": np.ones(3, complex)}, "found the complex (1+0j)"),
        ({"Speed": np.ones(3, bool)}, "found true"),
        ({"Flies": np.ones(3, int)}, "expected HLAboolean (true or false), found 1"),
        ({"Grid": np.ones((3, 3, 2), int)}, '"a": Grid[0]: expected a row of Grid (3 elements), found 2'),
        ({"Position": np.ones((3, 2))}, '"a": Position: expected Vector (the fields X, Y, Z), found 2 numbers'),
        ({"Position": np.ones(3, [("x", "f8")])}, 'Vector has no field "x"; did you mean "X"?'),
        ({"Position": np.ones(3, VECTOR)[["X", "Y"]]}, '"a": Position.Z: expected HLAfloat64BE, found nothing'),
        ({"Photo": np.ones((3, 2), "i4")}, "expected HLAopaqueData (bytes), found [1,1]"),
    ],
)
def test_a_wrong_column_is_refused_and_nothing_is_sent(alice, birds, values, message):
    with pytest.raises(CouldNotEncode) as raised:
        alice.update_all(birds, {"Song": np.ones((3, 1)), **values})
    assert message in str(raised.value)
    assert [bird.values for bird in birds] == [{}] * 3


def test_an_object_that_cannot_be_updated_is_named_and_nothing_is_sent(join):
    alice, bob, ages = join("alice", lookahead=1), join("bob"), {"Age": np.arange(3)}
    bob.subscribe_objects("Bird")
    a, b, c, gone = (alice.register("Bird", name) for name in ("a", "b", "c", "gone"))
    alice.release(c, ["Age"])
    alice.delete(gone)
    with pytest.raises(AttributeNotOwned, match='"c": this federate does not own Age'):
        alice.update_all([a, b, c], ages)
    with pytest.raises(ObjectInstanceNotKnown, match='"gone" has been deleted'):
        alice.update_all([a, b, gone], ages)
    with pytest.raises(NameNotFound, match='"red": Car has no attribute "Age"'):
        alice.update_all([a, b, alice.register("Car", "red")], ages)
    with pytest.raises(TypeError, match=r"argument 'objects': expected Objects.*found the str 'c'"):
        alice.update_all([a, b, "c"], ages)
    with pytest.raises(InvalidLogicalTime):
        alice.update_all([a, b], {"Speed": [1, 2]}, time=0.5)
    alice.update_all([], {"Age": []})

    alice.update_all([c, b, a], {"Flies": [True] * 3}, tag="last")
    updates = (event for event in bob.events() if isinstance(event, wshla.Updated))
    assert [(event.object.name, event.values, event.tag) for event in (next(updates) for _ in range(3))] == [
        (name, {"Flies": True}, b"last") for name in "cba"
    ]


def test_a_missing_value_is_an_error_or_the_default(alice, birds):
    alice.update(birds[1], {"Speed": 2, "Position": np.arange(3), "Song": [1, 2], "Ring": {"Place": "", "Number": 1}})
    for name in "Speed", "Ring":
        with pytest.raises(KeyError, match=f"a has no value of {name} yet"):
            alice.get_all(birds, name)
    assert_same(alice.get_all(birds, "Speed", np.nan), np.array([np.nan, 2, np.nan], "f4"))
    assert_same(alice.get_all(birds, "Position", (7, 8, 9)), np.array([(7, 8, 9), (0, 1, 2), (7, 8, 9)], VECTOR))
    assert_same(alice.get_all(birds, "Song", 9), np.array([[9.0, 9], [1, 2], [9, 9]]))
    assert_same(alice.get_all(birds, "Grid", 0), np.zeros((3, 2, 3), "i4"))
    assert alice.get_all(birds, "Ring", {}).tolist() == [{}, {"Place": "", "Number": 1}, {}]


def test_no_objects_give_an_empty_array_of_the_attributes_type(alice):
    assert_same(alice.get_all([], "State"), np.empty(0, STATE))
    with pytest.raises(NameNotFound, match='did you mean "State"'):
        alice.get_all([], "Stat")


def test_values_that_make_no_array_are_refused(alice, birds):
    ring = {"Place": "", "Number": 1}
    alice.update_all(birds, {"Song": [[1], [2], [3, 4]], "Age": [1, wshla.Raw(b"\1"), 3], "Ring": [ring] * 3})
    with pytest.raises(ValueError, match="the length of Song is 1 in a, but 2 in c"):
        alice.get_all(birds, "Song")
    with pytest.raises(CouldNotDecode, match='"b": Age: HLAinteger16LE needs 2 bytes'):
        alice.get_all(birds, "Age")
    with pytest.raises(CouldNotDecode, match="Age: HLAinteger16LE needs 2 bytes"):
        birds[1].array("Age")
    with pytest.raises(TypeError, match=r"the type of Position is Vector in a, but .* in red"):
        alice.get_all([birds[0], alice.register("Car", "red")], "Position", 0)
    with pytest.raises(TypeError, match="Ring has the type Ring, which is no array of numbers"):
        birds[0].array("Ring")


def test_an_event_gives_an_array_of_its_own(join, alice):
    bob, song = join("bob"), np.linspace(0, 1, 10_000)
    bob.subscribe_interactions("Call")
    alice.send("Call", {"Song": song})
    alice.send("Call")
    event = bob.next_event()
    event.array("Song")[:] = 0
    assert_same(event.array("Song"), song)
    assert event.values == {"Song": song.tolist()}
    with pytest.raises(KeyError, match="this event has no value of Song"):
        bob.next_event().array("Song")


def test_stepped_federates_see_each_steps_column_at_the_next(join):
    owner, viewer = join("owner", step=1), join("viewer", step=1)
    viewer.subscribe_objects("Bird")
    birds, speeds = [owner.register("Bird", f"{index:03}") for index in range(500)], np.arange(500, dtype="f4")

    def watch():
        return [viewer.get_all(viewer.objects.values(), "Speed") for step in viewer.steps(until=4) if step.time > 0]

    with ThreadPoolExecutor() as pool:
        seen = pool.submit(watch)
        for step in owner.steps(until=4):
            owner.update_all(birds, {"Speed": speeds + step.time})
        assert_same(np.array(seen.result()), np.array([speeds, speeds + 1, speeds + 2]))


def test_asyncio_waits_for_room_in_the_middle_of_a_large_column(server, modules):
    async def main():
        async with aio.join("road", server.url, modules=modules) as alice, aio.join("road", server.url) as bob:
            await bob.subscribe_objects("Bird")
            birds, songs = await alice.register_all("Bird", (f"{index:02}" for index in range(20))), np.eye(20, 50_000)
            await alice.update_all(birds, {"Song": songs})
            while "Song" not in bob.objects.get("19", ()):
                await bob.next_event()
            assert_same(bob.get_all(bob.objects.values(), "Song"), songs)

    asyncio.run(main())


def test_only_reading_an_array_needs_numpy(start, server, modules):
    source = f"""
import array
sys.modules["numpy"] = None
with wshla.join("road", url, modules={[str(module) for module in modules]}) as federate:
    bird = federate.register("Bird")
    federate.update_all([bird], {{"Song": [array.array("d", [1, 2])]}})
    print(bird.values)
    bird.array("Song")
"""
    output, errors = start(server.url, source).communicate()
    assert output == "{'Song': [1.0, 2.0]}\n"
    assert errors.endswith("ImportError: reading values as arrays needs NumPy; run: pip install numpy\n")
