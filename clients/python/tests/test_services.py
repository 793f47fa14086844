"""The standard services, callbacks and exceptions."""

import inspect
import re

import pytest

import wshla
from generator import catalogue
from wshla import aio, callbacks, exceptions, records

SERVICES = [
    (catalogue.snake_case(service.variant), service.exceptions[2025]) for service in catalogue.SERVICES.values()
]


def take(rti, kind):
    while not isinstance(callback := rti.next_callback(), kind):
        pass
    return callback


@pytest.mark.parametrize(("name", "raises"), SERVICES, ids=[name for name, _ in SERVICES])
def test_each_service_reaches_the_rti_and_returns_or_raises_what_it_declares(join, name, raises):
    federate = join("alice", follow_fom=False)
    rti, car = federate.rti, federate.register("Car")
    lane = rti.get_dimension_handle("Lane")
    region = rti.create_region([lane])
    samples = {
        "ObjectClassHandle": federate.object_class("Car"),
        "InteractionClassHandle": federate.interaction_class("Radio"),
        "ObjectInstanceHandle": car,
        "AttributeHandle": "Position",
        "ParameterHandle": "Text",
        "FederateHandle": federate.handle,
        "DimensionHandle": lane,
        "RegionHandle": region,
        "TransportationTypeHandle": rti.get_transportation_type_handle("HLAreliable"),
        "MessageRetractionHandle": wshla.MessageRetractionHandle(b"1234"),
        "AttributeRegions": records.AttributeRegions(["Position"], [region]),
        "RangeBounds": records.RangeBounds(0, 1),
        "Mapping": {},
        "str": "Car",
        "bool": True,
        "float": 1.0,
    }

    def sample(of):
        if choices := re.match(r"typing.Literal\['(\w+)", of):
            return choices[1]
        found = samples[next(word for word in re.findall(r"\w+", of) if word in samples)]
        return [found] if "Iterable" in of else found

    method = getattr(rti, name)
    required = [given for given in inspect.signature(method).parameters.values() if given.default is given.empty]
    try:
        result = method(*[sample(str(given.annotation)) for given in required])
    except wshla.HlaError as error:
        assert type(error).__name__ in raises
    else:
        declared = method.__annotations__["return"]
        assert type(result).__name__ in str(declared) or result is None or f"'{result}'" in str(declared)
    assert inspect.signature(getattr(aio.Ambassador, name)) == inspect.signature(getattr(wshla.Ambassador, name))


def test_handles_and_bytes_alone_run_a_federation(server, modules):
    with wshla.connect(server.url) as alice, wshla.Ambassador.open(server.url) as bob:
        assert bob.connect(records.RtiConfiguration(name="bob")).settings in ("Applied", "Ignored")
        alice.create_federation_execution("road", modules)
        joined = alice.join_federation_execution("car", "road", name="alice")
        bob.join_federation_execution("car", "road")
        stop = alice.get_interaction_class_handle("Stop")
        why = alice.get_parameter_handle(stop, "Why")
        alice.publish_interaction_class(stop)
        bob.subscribe_interaction_class(stop)
        alice.enable_time_regulation(1)
        assert take(alice, callbacks.TimeRegulationEnabled) == callbacks.TimeRegulationEnabled(0.0)

        retraction = alice.wait(alice.send_interaction(stop, {why: b"ice"}, b"tag", time=5))
        got = take(bob, callbacks.ReceiveInteraction)
        assert (got.class_, got.values, got.tag, got.time) == (stop, {why: b"ice"}, b"tag", 5.0)
        assert (got.producer, got.sent_order) == (joined.federate, "TimeStamp")
        alice.retract(retraction)
        assert take(bob, callbacks.RequestRetraction).retraction == retraction

        bob.disable_callbacks()
        bob.list_federation_executions()
        assert bob.next_callback(0) is None
        bob.enable_callbacks()
        assert bob.next_callback().federations == [records.FederationInfo("road", "HLAfloat64Time")]


def test_services_take_a_federates_objects_and_names(join):
    alice, bob = join("alice"), join("bob")
    alice.register("Car", "red")
    bob.publish_objects("Car")
    bob.subscribe_objects("Car")
    car = next(event.object for event in bob.events() if isinstance(event, wshla.Discovered))
    alice.rti.unconditional_attribute_ownership_divestiture(alice.objects["red"], ["Position"])
    bob.rti.attribute_ownership_acquisition(car, ["Position"])
    acquired = next(e for e in bob.events() if isinstance(e, wshla.Ownership) and e.change == "acquired")
    assert (acquired.object, acquired.attributes) == (car, ["Position"])
    alice.subscribe_objects("Car")
    bob.rti.update_attribute_values(car, {"Position": 3})
    assert next(event.values for event in alice.events() if isinstance(event, wshla.Updated)) == {"Position": 3}


def test_wrong_arguments_are_named(join):
    federate = join("alice")
    rti, car = federate.rti, federate.register("Car")
    with pytest.raises(
        TypeError, match=r"class\(\) argument 'class': expected InteractionClassHandle .* ObjectClassHandle"
    ):
        rti.publish_interaction_class(federate.object_class("Car").handle)
    with pytest.raises(TypeError, match="a name needs a class or an Object"):
        rti.query_attribute_ownership(car.handle, ["Position"])
    with pytest.raises(TypeError, match="argument 'time': expected Time, found the str 'noon'"):
        rti.time_advance_request("noon")
    with pytest.raises(exceptions.InvalidResignAction, match="use UnconditionallyDivestAttributes, DeleteObjects"):
        rti.resign_federation_execution("delete")
    with pytest.raises(exceptions.InteractionClassNotPublished):
        rti.send_interaction(federate.interaction_class("Radio"), {})
