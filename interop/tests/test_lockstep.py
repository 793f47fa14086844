"""Federates on every binding update RPR FOM aircraft in lockstep."""

import struct

import pytest

from harness.server import BINARIES, HOST, TIMEOUT, running

STEPS = 1000
AIRCRAFT = "HLAobjectRoot.BaseEntity.PhysicalEntity.Platform.Aircraft"
# How long before the end of a step each federate stamps its update. They do not send in timestamp order.
LEADS = {"cpp": 0.375, "java": 0.125, "soap": 0.5, "json": 0.25, "rust": 0.0}


def update(name, step):
    """The timestamp, and the static Spatial."""
    return step - LEADS[name], struct.pack(">B7x3d16x", 1, step, LEADS[name], 0)


def updates_for(receiver, names, step):
    return sorted((*update(name, step), name) for name in names if name != receiver)


def join_and_register(name, federate):
    federate.joinFederationExecution(name, "lockstep", "air", [])
    federate.enableTimeRegulation(0.25)
    federate.expect("timeRegulationEnabled", 0.0)
    federate.enableTimeConstrained()
    federate.expect("timeConstrainedEnabled", 0.0)
    federate.publishObjectClassAttributes(AIRCRAFT, {"Spatial"})
    federate.reserveObjectInstanceName(name)
    federate.expect("objectInstanceNameReservationSucceeded", name)
    federate.registerObjectInstance(AIRCRAFT, name)
    federate.changeAttributeOrderType(name, {"Spatial"}, "TimeStamp")
    federate.requestAttributeTransportationTypeChange(name, {"Spatial"}, "HLAreliable")
    federate.expect("confirmAttributeTransportationTypeChange", name, "HLAreliable")


def synchronize(federates, label):
    for federate in federates:
        federate.expect("announceSynchronizationPoint", label)
        federate.synchronizationPointAchieved(label)
    for federate in federates:
        federate.expect("federationSynchronized", label)


def run_lockstep(federates, server, modules, log):
    first, names = next(iter(federates.values())), [*federates, "rust"]
    first.createFederationExecution("air", modules, None, "HLAfloat64Time")
    for name, federate in federates.items():
        join_and_register(name, federate)
    for federate in federates.values():
        federate.subscribeObjectClassAttributes(AIRCRAFT, {"Spatial"})

    command = BINARIES / "examples" / "lockstep", f"ws://{HOST}:{server.port}", "air", "rust", STEPS
    with log.open("w") as output, running(*command, stdout=output) as rust:
        for receiver, federate in federates.items():
            discovered = [federate.expect("discoverObjectInstance")[0] for _ in federates]
            assert sorted([*discovered, receiver]) == sorted(names)
        synchronize(federates.values(), "ready")
        for step in range(1, STEPS + 1):
            for name, federate in federates.items():
                time, spatial = update(name, step)
                federate.updateAttributeValues(name, {"Spatial": spatial}, b"", time)
                federate.timeAdvanceRequest(float(step))
            for receiver, federate in federates.items():
                for time, spatial, name in updates_for(receiver, names, step):
                    sent_and_received = "TimeStamp", "TimeStamp", "HLAreliable"
                    federate.expect("reflectAttributeValues", name, {"Spatial": spatial}, time, *sent_and_received)
                federate.expect("timeAdvanceGrant", step)
        first.registerFederationSynchronizationPoint("done", b"")
        first.expect("synchronizationPointRegistrationSucceeded", "done")
        synchronize(federates.values(), "done")
        assert rust.wait(TIMEOUT) == 0

    expected = []
    for step in range(1, STEPS + 1):
        for time, spatial, name in updates_for("rust", names, step):
            expected.append((time, name, "TimeStamp", "HLAreliable", spatial.hex()))
        expected.append((step, "granted"))
    assert [(float(time), *rest) for time, *rest in map(str.split, log.read_text().splitlines())] == expected


@pytest.mark.parametrize(
    "clients",
    [
        {"cpp": "cpp-2010-evoked", "java": "java-2025-immediate", "soap": "soap-ieee", "json": "json"},
        {"cpp": "cpp-2025-immediate", "java": "java-2010-evoked"},
        {"java": "pitch-2010-websocket", "json": "json"},
    ],
    ids=lambda clients: "+".join(clients.values()),
)
def test_each_federate_gets_every_update_once_and_in_order(connect, server, rpr_modules, tmp_path, clients):
    federates = {name: connect(client) for name, client in clients.items()}
    run_lockstep(federates, server, rpr_modules, tmp_path / "rust.log")
