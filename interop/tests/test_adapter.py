"""A gateway in front of a vendor's C++ library, for which wshla's own stands in."""

import os
import shutil
import signal
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from harness import cpp
from harness.federate import HlaError, refused
from harness.json_api import JsonClient
from harness.server import HOST, TIMEOUT, Server, children, retry, running, serve, serve_command, wait_until_ready
from scenarios.depot import CRATE, FOM, HELLO, SHOUT, create_and_join, declare_shouts, exchange_shouts, share_crate

CLIENT = "cpp-2010-evoked"
MODULE = {"name": "depot.xml", "content": FOM.read_text()}
JOIN = {"federation": "depot", "name": "ann", "federateType": "packer"}
through_the_adapter = pytest.mark.parametrize("server", ["adapter"], indirect=True)


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


def wait_until_ended(pid):
    def check():
        assert not is_running(pid)

    retry(check, AssertionError)


def refusal_to_start(tmp_path, *options):
    ended = subprocess.run(serve_command(tmp_path, 0, *options), capture_output=True, text=True, timeout=TIMEOUT)
    assert ended.returncode == 1
    return ended.stderr


def test_a_missing_adapter_is_named_with_the_way_to_get_it(tmp_path):
    message = refusal_to_start(tmp_path, "--upstream-library", FOM)
    assert "libexec/wshla-adapter" in message and "WSHLA_ADAPTER" in message


@pytest.mark.parametrize(
    ("library", "cause"),
    [
        ("absent.so", "No such file"),
        (FOM, "invalid ELF header"),
        (cpp.RTI_LIBRARY.with_name("librti1516_2025.so"), "not the C++ library of an HLA Evolved RTI"),
    ],
    ids=["absent", "no library", "another edition"],
)
def test_a_file_that_is_no_2010_library_is_refused_at_the_start(tmp_path, library, cause):
    cpp.require_libraries()
    message = refusal_to_start(tmp_path, "--adapter", cpp.ADAPTER, "--upstream-library", library)
    assert str(library) in message and cause in message


def test_the_adapter_is_found_below_the_servers_prefix(server, tmp_path):
    upstream = cpp.as_upstream(server)[2:]
    binary, *arguments = serve_command(tmp_path / "gateway", 0, *upstream)
    (tmp_path / "bin").mkdir()
    (tmp_path / "libexec").symlink_to(cpp.ADAPTER.parent)
    with running(shutil.copy(binary, tmp_path / "bin"), *arguments, stdout=subprocess.PIPE) as process:
        assert JsonClient(wait_until_ready(process)).session


def test_the_adapter_is_linked_with_no_rti():
    cpp.require_libraries()
    for file in cpp.ADAPTER, cpp.RTI_LIBRARY.with_name("libwshla-adapter.so"):
        needed = subprocess.check_output(["ldd", file], text=True)
        assert "libc.so" in needed and "librti" not in needed and "libfedtime" not in needed


def test_an_rti_that_is_not_running_fails_the_connect(tmp_path, unconnected):
    with serve(tmp_path / "data") as rti:
        upstream = cpp.as_upstream(rti)
    with serve(tmp_path / "gateway", *upstream) as gateway, refused("ConnectionFailed", str(rti.port)):
        unconnected(CLIENT, gateway.url).connect()


@through_the_adapter
@pytest.mark.parametrize("client", [CLIENT, "soap-served"])
def test_a_crash_of_the_library_costs_only_its_own_federate_the_connection(server, connect, client):
    ann = connect(client)
    [adapter] = children(server.pid)
    bob = connect(CLIENT)
    create_and_join(ann, bob)
    declare_shouts(bob, bob)
    os.kill(adapter, signal.SIGABRT)
    [reason] = ann.expect("connectionLost")
    assert "the upstream RTI's library has ended its process" in reason and "SIGABRT" in reason

    cyd = connect(client)
    cyd.joinFederationExecution("cyd", "packer", "depot", [])
    cyd.subscribeInteractionClass(SHOUT)
    cyd.expect_nothing()
    bob.sendInteraction(SHOUT, HELLO, b"")
    cyd.expect("receiveInteraction", SHOUT, HELLO)


@pytest.mark.parametrize("end", [signal.SIGTERM, signal.SIGKILL], ids=lambda end: end.name)
def test_an_adapter_ends_with_the_server_and_its_federate_leaves(server, connect, unconnected, tmp_path, end):
    command = serve_command(tmp_path / "gateway", 0, *cpp.as_upstream(server))
    with running(*command, stdout=subprocess.PIPE) as process:
        gateway = wait_until_ready(process)
        ann, bob = unconnected(CLIENT, f"{gateway.url},wshla.resumeWindow=0"), connect(CLIENT)
        ann.connect()
        create_and_join(ann, bob)
        crate = share_crate(ann, bob)
        [adapter] = children(gateway.pid)
        process.send_signal(end)
        bob.expect("removeObjectInstance", crate)
        wait_until_ended(adapter)


def test_an_adapter_that_hangs_in_a_call_ends_with_the_server(tmp_path):
    with socket.create_server((HOST, 0)) as silent:
        silent.settimeout(TIMEOUT)
        with serve(tmp_path, *cpp.as_upstream(Server(silent.getsockname()[1]))) as gateway:
            with running("curl", "--silent", "--request", "POST", f"{gateway.url}/v1/rti/connect"):
                link, _ = silent.accept()
            [adapter] = children(gateway.pid)
        with link:
            wait_until_ended(adapter)


def test_the_number_of_adapters_is_limited(server, unconnected, tmp_path):
    config = tmp_path / "wshla.toml"
    config.write_text("[limits]\nadapters = 1\n")
    with serve(tmp_path / "gateway", "--config", config, *cpp.as_upstream(server)) as gateway:
        ann, bob = unconnected(CLIENT, gateway.url), unconnected(CLIENT, gateway.url)
        ann.connect()
        with refused("ConnectionFailed", "adapters"):
            bob.connect()
        ann.disconnect()
        retry(bob.connect, HlaError)
        bob.expect_nothing()
        bob.disconnect()


@through_the_adapter
def test_a_service_that_2010_lacks_is_named(connect):
    ann = connect("cpp-2025-evoked")
    with refused("RTIinternalError", "listFederationExecutionMembers"):
        ann.listFederationExecutionMembers("depot")
    ann.expect_nothing()


@through_the_adapter
def test_the_library_opens_no_file_that_a_federate_names(server):
    ann = JsonClient(server)
    with refused("CouldNotOpenFOM"):
        ann.call("createFederationExecution", {"federation": "depot", "modules": [str(FOM)]})


@through_the_adapter
def test_federates_use_tls_and_are_bound_by_their_tokens(server, unconnected, tmp_path):
    settings = f"wss://{HOST}:{server.port},wshla.ca={tmp_path}/gateway/tls/ca.pem"
    ann, bob = unconnected(CLIENT, settings), unconnected("cpp-2025-evoked", settings)
    ann.connect(f"wshla.token={server.issue_token('admin')}")
    with refused("InvalidCredentials"):
        bob.connect(password="a password that no RTI of 2010 would check")
    bob.connect(password=server.issue_token("federate"))
    exchange_shouts(ann, bob)
    with pytest.raises(HlaError, match="may not save"):
        bob.requestFederationSave("mine")


@through_the_adapter
def test_a_federate_that_was_killed_gets_its_name_back(server, connect, unconnected):
    ann, bob = unconnected(CLIENT, server.url, OWN_PROCESS=1), connect(CLIENT)
    ann.connect()
    create_and_join(ann, bob)
    crate = share_crate(ann, bob)
    ann.driver.kill()
    assert connect(CLIENT).joinFederationExecution("ann", "packer", "depot", []) == "ann"
    bob.expect("removeObjectInstance", crate)


@through_the_adapter
def test_a_text_that_c_cannot_carry_is_refused(server):
    with refused("RTIinternalError", "U\\+0000"):
        JsonClient(server).call("createFederationExecution", {"federation": "a\0b", "modules": [MODULE]})


@pytest.mark.parametrize("server", ["adapter-without-mom"], indirect=True)
def test_without_a_mom_the_fom_comes_from_the_modules_that_were_given(server, connect):
    ann, bob = connect(CLIENT), connect("soap-served")
    create_and_join(ann, bob)
    share_crate(ann, bob)
    assert bob.getObjectClassHandle("Crate") == CRATE
    whispers = {"name": "whispers.xml", "content": MODULE["content"].replace("Shout", "Whisper")}
    cyd = JsonClient(server)
    cyd.call("joinFederationExecution", JOIN | {"name": "cyd", "modules": [whispers]})
    bob.subscribeInteractionClass("Whisper")


def test_without_a_mom_the_modules_of_an_earlier_federation_are_not_used(server, connect, tmp_path):
    with serve(tmp_path / "gateway", *cpp.as_upstream(server, has_mom=False)) as gateway:
        ann, native = JsonClient(gateway), connect(CLIENT)
        ann.call("createFederationExecution", {"federation": "depot", "modules": [MODULE]})
        ann.call("joinFederationExecution", JOIN)
        ann.call("resignFederationExecution", {"action": "NoAction"})
        native.destroyFederationExecution("depot")
        native.createFederationExecution("depot", [FOM], None, "HLAfloat64Time")
        with refused("RTIinternalError", "join with all of the federation's modules"):
            ann.call("joinFederationExecution", JOIN)
        ann.call("joinFederationExecution", JOIN | {"modules": [MODULE]})
        ann.call("publishInteractionClass", {"class": "Shout"})
