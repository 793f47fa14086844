"""Three nodes on a real NATS server, some of which die, freeze or lose it."""

import os
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from harness.cluster import Nats, node
from harness.federate import HlaError
from harness.json_api import JsonClient
from harness.network import eventually
from harness.relay import relay_to
from harness.server import BINARIES, HOST, TIMEOUT, Server, running

FOM = {"name": "f.fed", "content": "(FED (objects (class ObjectRoot (class Car (attribute Place reliable receive)))))"}
PLACE = {"class": "Car", "attributes": ["Place"]}


@pytest.fixture
def cluster(tmp_path, request):
    """The first node reaches NATS through a relay."""
    with ExitStack() as stack:
        nats, lease = Nats(stack, tmp_path / "nats"), getattr(request, "param", 3)
        relay = stack.enter_context(relay_to(Server(nats.port)))
        ports = relay.port, nats.port, nats.port
        nodes = [node(stack, tmp_path / str(index), port, lease) for index, port in enumerate(ports)]
        yield SimpleNamespace(nats=nats, relay=relay, nodes=nodes, lease=lease, stack=stack)


def creates(client, federation):
    try:
        client.call("createFederationExecution", {"federation": federation, "modules": [FOM]})
    except HlaError as error:
        if error.name != "FederationExecutionAlreadyExists":
            raise
        return False
    return True


def join(where, name, federation="f"):
    client = JsonClient(where)
    client.call("joinFederationExecution", {"name": name, "federateType": "t", "federation": federation})
    return client


def until(client, name):
    found = []
    eventually(lambda: found.extend(one for one in client.poll() if one["callback"] == name) or found)
    return found[0]


def advance(client, to):
    client.call("timeAdvanceRequest", {"time": to})
    assert until(client, "timeAdvanceGrant")["time"] == to


def listed(where):
    return [found["name"] for found in JsonClient(where).request("GET", "/v1/federations")]


def test_federates_on_different_nodes_step_together(cluster):
    urls = {
        name: f"{scheme}://{HOST}:{at.port}"
        for name, scheme, at in zip("abc", ["ws", "tcp", "ws"], cluster.nodes, strict=True)
    }
    commands = {name: (BINARIES / "examples" / "steps", url, name, 3, 200) for name, url in urls.items()}
    federates = {
        name: cluster.stack.enter_context(running(*words, stdout=subprocess.PIPE)) for name, words in commands.items()
    }
    for name, federate in federates.items():
        each_step = [*(other for other in "abc" if other != name), "granted"]
        lines = federate.communicate(timeout=TIMEOUT)[0].splitlines()
        assert lines == [f"{step} {what}" for step in range(1, 201) for what in each_step]


def test_simultaneous_creates_of_one_name_give_one_federation(cluster):
    clients, names = [JsonClient(at) for at in cluster.nodes * 2], [f"f{number:02}" for number in range(30)]
    with ThreadPoolExecutor(len(clients)) as threads:
        for name in names:
            assert sum(threads.map(creates, clients, [name] * len(clients))) == 1
    assert [listed(at) for at in cluster.nodes] == [names] * 3


def test_a_killed_nodes_federation_is_restored_on_another(cluster):
    doomed, heir, spared = cluster.nodes
    assert creates(JsonClient(doomed), "f") and creates(JsonClient(spared), "other")
    owner, bystander = join(heir, "owner"), join(heir, "bystander", "other")
    owner.call("publishObjectClassAttributes", PLACE)
    car = owner.call("registerObjectInstance", {"class": "Car"})
    advance(owner, 7)
    owner.call("requestFederationSave", {"label": "noon"})
    until(owner, "initiateFederateSave")
    for service in "federateSaveBegun", "federateSaveComplete":
        owner.call(service, {})
    until(owner, "federationSaved")

    os.kill(doomed.pid, signal.SIGKILL)
    until(owner, "connectionLost")
    advance(bystander, 1)
    client = JsonClient(heir)
    eventually(lambda: creates(client, "f"))
    owner = join(spared, "owner")
    owner.call("requestFederationRestore", {"label": "noon"})
    until(owner, "initiateFederateRestore")
    owner.call("federateRestoreComplete", {})
    until(owner, "federationRestored")
    assert owner.call("queryLogicalTime", {}) == 7
    assert owner.call("isAttributeOwnedByFederate", {"object": car, "attribute": "Place"})


@pytest.mark.parametrize("cluster", [10], indirect=True)
def test_a_save_whose_publication_goes_unanswered_is_not_called_failed(cluster):
    assert creates(JsonClient(cluster.nodes[0]), "f")
    saver = join(cluster.nodes[0], "saver")
    cluster.relay.cut_after = b'"saves":{"'
    saver.call("requestFederationSave", {"label": "noon"})
    until(saver, "initiateFederateSave")
    for service in "federateSaveBegun", "federateSaveComplete":
        saver.call(service, {})
    until(saver, "federationSaved")
    assert cluster.relay.cuts == 1


def take_over(cluster):
    """Creates the first node's federation on the second, as soon as that can be done."""
    client = JsonClient(cluster.nodes[1])
    eventually(lambda: creates(client, "f"))
    return join(cluster.nodes[1], "new")


def comes_back(first):
    """Checks that the first node serves again, and forwards to the new federation."""
    eventually(lambda: listed(first) == ["f"])
    assert join(first, "late").call("getFederateHandle", {"name": "new"}) == "new"


def test_a_frozen_node_serves_nothing_of_its_federation_when_it_wakes(cluster):
    frozen = cluster.nodes[0]
    assert creates(JsonClient(frozen), "f")
    old, far = join(frozen, "old"), join(cluster.nodes[2], "far")
    os.kill(frozen.pid, signal.SIGSTOP)
    os.waitpid(frozen.pid, os.WUNTRACED)
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(old.call, "timeAdvanceRequest", {"time": 1})
        new = take_over(cluster)
        until(far, "connectionLost")
        assert not waiting.done()
        os.kill(frozen.pid, signal.SIGCONT)
        assert "lost its lease" in str(waiting.exception(TIMEOUT))
    assert [callback["callback"] for callback in old.poll()] == ["connectionLost"]
    comes_back(frozen)
    advance(new, 1)


def test_a_node_that_is_cut_off_has_stopped_before_another_takes_the_name(cluster):
    cut_off = cluster.nodes[0]
    assert creates(JsonClient(cut_off), "f")
    old = join(cut_off, "old")
    cluster.relay.byte_limit = 0
    take_over(cluster)
    with pytest.raises(HlaError, match="lost its lease"):
        old.call("queryLogicalTime", {})
    with pytest.raises(HlaError, match="cluster"):
        creates(JsonClient(cut_off), "f")
    with pytest.raises(HlaError, match="lost its lease"):
        old.request("GET", "/healthz")
    cluster.relay.byte_limit = 1 << 60
    comes_back(cut_off)


@pytest.mark.parametrize("cluster", [6], indirect=True)
def test_a_short_outage_of_nats_stops_no_federation(cluster):
    home, *others = cluster.nodes[::-1]
    assert creates(JsonClient(home), "f")
    federates, steps = [join(home, "near"), join(others[0], "far")], iter(range(1, 1 << 30))
    eventually(lambda: listed(others[1]) == ["f"])

    def step_for(seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            to = next(steps)
            for federate in federates:
                advance(federate, to)

    cluster.nats.stop()
    federates.append(join(others[1], "late"))
    step_for(1)
    cluster.nats.start()
    step_for(cluster.lease)
    assert not creates(JsonClient(others[0]), "f")
    assert creates(JsonClient(others[0]), "new")
