"""A federation runs on while its server is killed and started again, and no federate can tell."""

import os
import re
import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from harness import cpp, java, soap
from harness.federate import Bounds
from harness.history import HistoryFederate
from harness.json_api import JsonFederate, RetryingJsonClient
from harness.network import reverse_proxy_on_loopback
from harness.relay import relay_to
from harness.restarts import RestartingServer
from harness.server import HOST, Server, serve
from harness.typescript import TypeScriptClient
from scenarios.depot import BOTH, CRATE, FOM, SHOUT, WEIGHT, all_expect

SEED = int(os.environ.get("WSHLA_SEED", "1"))
#: A client is named with its way to the server. "nginx" passes WebSockets on, and "tunnel" is an nginx that does not.
#: "ws", "tcp" and "http" lead through a relay, which loses some responses when the server is stopped.
EACH_BINDING = ["cpp-2010-evoked ws", "java-2025-evoked tcp", "soap http", "json http", "typescript ws"]
EACH_WAY = [
    "cpp-2010-evoked tls",
    "cpp-2025-evoked tunnel",
    "java-2010-evoked nginx",
    "typescript nginx",
    "java-2025-evoked gateway",
    "typescript direct",
]
SHOUTS_PER_STEP = 3


class Exercise:
    """Each federate's history is the same in every run.

    The federates advance time side by side, where the RTI orders the messages. Everything else they do in turns.
    """

    def __init__(self, federates, server, relay):
        self.federates, self.server, self.relay, self.steps = federates, server, relay, 0
        self.regions = {}

    def join(self):
        self.federates[0].createFederationExecution("depot", [FOM], None, "HLAfloat64Time")
        for federate in self.federates:
            federate.joinFederationExecution(federate.name, "packer", "depot", [])
            federate.enableTimeRegulation(0.25)
            federate.expect("timeRegulationEnabled")
            federate.enableTimeConstrained()
            federate.expect("timeConstrainedEnabled")

    def declare(self):
        self.server.activity = "declaration"
        for federate in self.federates:
            region = self.regions[federate] = federate.createRegion({"Aisle"})
            self.move(federate, 0)
            federate.publishInteractionClass(SHOUT)
            federate.subscribeInteractionClassWithRegions(SHOUT, {region})
            federate.publishObjectClassAttributes(CRATE, BOTH)
            federate.subscribeObjectClassAttributes(CRATE, BOTH)
            federate.flush()

    def move(self, federate, lower):
        federate.setRangeBounds(self.regions[federate], "Aisle", Bounds(lower, lower + 30))
        federate.commitRegionModifications({self.regions[federate]})
        federate.flush()

    def step(self):
        """One federate registers a crate and gives its weight to another. It deletes the crate in the next step."""
        self.steps += 1
        last_owner, owner, heir = (self.federates[(self.steps + offset) % len(self.federates)] for offset in range(3))
        crate = f"crate {self.steps}"

        self.server.activity = "registration"
        owner.reserveObjectInstanceName(crate)
        owner.expect("objectInstanceNameReservationSucceeded", crate)
        owner.registerObjectInstance(CRATE, crate)
        all_expect([other for other in self.federates if other is not owner], "discoverObjectInstance", crate)
        self.move(owner, self.steps * 37 % 70)

        self.server.activity = "ownership"
        heir.attributeOwnershipAcquisition(crate, WEIGHT, b"please")
        owner.expect("requestAttributeOwnershipRelease", crate, WEIGHT)
        owner.attributeOwnershipDivestitureIfWanted(crate, WEIGHT)
        heir.expect("attributeOwnershipAcquisitionNotification", crate, WEIGHT)

        self.server.activity = "update"
        owner.updateAttributeValues(crate, {"Label": crate.encode()}, b"", self.steps - 0.5)
        heir.updateAttributeValues(crate, {"Weight": b"%d" % self.steps}, b"", self.steps - 0.25)
        if self.steps > 1:
            last_owner.deleteObjectInstance(f"crate {self.steps - 1}", b"", float(self.steps))
        for federate in last_owner, owner, heir:
            federate.flush()
        if self.steps % 2:
            self.save_and_restore(owner)

        self.server.activity = "advance"
        with ThreadPoolExecutor(len(self.federates)) as threads:
            list(threads.map(self.shout_and_advance, self.federates))

    def shout_and_advance(self, federate):
        for number in range(SHOUTS_PER_STEP):
            text = {"Text": f"{federate.name} {self.steps} {number}".encode()}
            federate.sendInteractionWithRegions(SHOUT, text, {self.regions[federate]}, b"", self.steps - number / 4)
        federate.timeAdvanceRequest(float(self.steps))
        federate.take_until("timeAdvanceGrant")
        federate.queryLogicalTime()

    def save_and_restore(self, requester):
        """The save holds the step's updates, which wait in the RTI. The restore shows that it was stored."""
        label, time = f"step {self.steps}", self.steps - 0.875
        self.server.activity = "save"
        requester.requestFederationSave(label)
        for federate in self.federates:
            federate.timeAdvanceRequest(time)
            federate.expect("initiateFederateSave", label)
            federate.federateSaveBegun()
            federate.federateSaveComplete()
        all_expect(self.federates, "federationSaved")
        all_expect(self.federates, "timeAdvanceGrant", time)

        self.server.activity = "restore"
        requester.requestFederationRestore(label)
        requester.expect("requestFederationRestoreSucceeded", label)
        for federate in self.federates:
            federate.expect("federationRestoreBegun")
            federate.expect("initiateFederateRestore", label)
            federate.federateRestoreComplete()
        all_expect(self.federates, "federationRestored")
        all_expect(self.federates, "timeAdvanceGrant", time)

    def resign(self):
        self.server.activity = "resignation"
        for federate in self.federates:
            federate.expect_nothing()
        for federate in self.federates:
            federate.resignFederationExecution("CancelThenDeleteThenDivest")


@pytest.fixture
def exercise(drivers, tmp_path_factory):
    """Starts a server and federates, each in a process of its own, which all last as long as the stack."""

    def connect(stack, client, way, server, relay, folder):
        port, settings = relay.port if way in ("ws", "tcp", "http") else server.port, ""
        if way in ("nginx", "tunnel"):
            port = stack.enter_context(reverse_proxy_on_loopback(server, way == "nginx"))
        if way == "gateway":
            port = stack.enter_context(serve(tmp_path_factory.mktemp(way), "--upstream", server.url)).port
        if way == "tls":
            settings = f",wshla.ca={folder}/tls/ca.pem,wshla.token={server.issue_token('federate')}"
        match client.split("-"):
            case ["soap"]:
                return soap.RetryingSoapFederate(Server(port), soap.load(f"{server.url}/soap?wsdl"))
            case ["json"]:
                return JsonFederate(RetryingJsonClient(Server(port), "values=raw"))
            case ["typescript"]:
                return JsonFederate(stack.enter_context(closing(TypeScriptClient(Server(port), "raw"))))
            case ["pitch", _, _]:
                settings = java.fedpro_settings(port, "websocket" if way == "ws" else way)
            case _:
                settings = f"{way if way in ('tcp', 'tls') else 'ws'}://{HOST}:{port}{settings}"
        library, edition, model = client.split("-")
        driver = drivers(library, int(edition)).copy()
        stack.callback(driver.kill)
        federate = (cpp.CppFederate if library == "cpp" else java.JavaFederate)(driver, int(edition), model, settings)
        federate.connect()
        return federate

    def exercise(stack, clients, options):
        folder = tmp_path_factory.mktemp("data")
        server = stack.enter_context(closing(RestartingServer(folder, *options)))
        relay = stack.enter_context(relay_to(server.server))
        federates = [
            HistoryFederate(client, connect(stack, *client.split(), server.server, relay, folder), server.note_event)
            for client in clients
        ]
        exercise = Exercise(federates, server, relay)
        exercise.join()
        return exercise

    return exercise


def compare_runs(exercise, clients, stop, stops, options=()):
    """The disturbed run lasts until it has had enough stops, and the other one takes as many steps."""
    with ExitStack() as stack:
        disturbed = exercise(stack, clients, options)
        server = disturbed.server

        def has_had_enough():
            has_interrupted_starts = stop != signal.SIGKILL or server.interrupted_starts >= stops // 10
            return len(server.stops) >= stops and server.stops.count("save") > stops // 20 and has_interrupted_starts

        with server.disturbed(disturbed.relay, stop, SEED) as check_restarts:
            disturbed.declare()
            while not has_had_enough():
                disturbed.step()
                check_restarts()
            disturbed.resign()
    print(f"{disturbed.steps} steps, {Counter(server.stops)}, {server.interrupted_starts} interrupted starts")
    assert not re.findall(".*(?:panicked| ERROR ).*", server.log.read_text())

    with ExitStack() as stack:
        undisturbed = exercise(stack, clients, options)
        undisturbed.declare()
        for _ in range(disturbed.steps):
            undisturbed.step()
        undisturbed.resign()

    heard = 0
    for federate, expected in zip(disturbed.federates, undisturbed.federates, strict=True):
        assert federate.history == expected.history, federate.name
        counts = Counter(name for name, _ in federate.history)
        assert counts["reflectAttributeValues"] + counts["updateAttributeValues"] == 2 * disturbed.steps
        heard += counts["receiveInteraction"]
    # The regions let some shouts through, and not all.
    assert 0 < heard < disturbed.steps * SHOUTS_PER_STEP * len(clients) * (len(clients) - 1)
    return disturbed


def test_no_federate_can_tell_that_its_server_was_killed_100_times(exercise):
    disturbed = compare_runs(exercise, EACH_BINDING, signal.SIGKILL, 100)
    assert len(disturbed.server.stops) >= 100 and disturbed.relay.dropped_bytes > 0


def test_a_synced_journal_recovers_as_well(exercise):
    compare_runs(exercise, EACH_BINDING, signal.SIGKILL, 10, ["--journal", "sync"])


def test_a_suspended_server_carries_on(exercise):
    compare_runs(exercise, EACH_BINDING, signal.SIGUSR2, 10)


def test_clients_resume_over_tls_and_through_a_reverse_proxy_or_a_gateway(exercise):
    compare_runs(exercise, EACH_WAY, signal.SIGKILL, 20)


@pytest.mark.parametrize("client", ["pitch-2010-evoked ws", "pitch-2025-evoked tcp"])
def test_pitchs_clients_resume(exercise, client):
    compare_runs(exercise, [*EACH_BINDING, client], signal.SIGKILL, 5)


def test_a_server_that_does_not_know_the_sessions_ends_them_at_once(exercise):
    with ExitStack() as stack:
        forgotten = exercise(stack, EACH_WAY, ["--journal", "off"])
        forgotten.server.restart(signal.SIGKILL)
        all_expect(forgotten.federates, "connectionLost")
