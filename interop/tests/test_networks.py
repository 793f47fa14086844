"""A federate inside a firewall, a bastion host that it can reach, and a server that only the bastion can reach."""

import json
import re
import signal
import stat
import sys
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest

from harness.clients import EACH_API
from harness.network import eventually, host, need, nginx, tinyproxy, wire
from harness.server import BINARIES, TIMEOUT
from scenarios.depot import exchange_shouts

WSHLA = BINARIES / "wshla"
BASTION, SERVER = "10.1.0.1", "10.2.0.2"
STEPS = 50


@pytest.fixture
def net(tmp_path):
    with ExitStack() as stack:
        inside, bastion, outside = (host(stack, name) for name in ("inside", "bastion", "outside"))
        wire("lan", {"10.1.0.2": inside, BASTION: bastion})
        wire("wan", {"10.2.0.1": bastion, SERVER: outside})
        yield SimpleNamespace(inside=inside, bastion=bastion, outside=outside, folder=tmp_path)


def serve(net, *options):
    """Gives the URL that the server prints, and the variables that a client needs."""
    server = net.outside.start(WSHLA, "serve", "--listen", f"{SERVER}:15164", "--data-dir", net.folder, *options)
    url, token_file = (server.stdout.readline().split()[-1] for _ in range(2))
    return url, {"WSHLA_TOKEN": Path(token_file).read_text().strip(), "WSHLA_CA": net.folder / "tls" / "ca.pem"}


def forward_proxy(net, connect_port):
    net.bastion.start(*tinyproxy(net.folder, BASTION, 3128, connect_port))
    net.bastion.await_listener(3128)
    return f"http://ann:secret@{BASTION}:3128"


def bastion_certificate(net):
    certificate, key = net.folder / "bastion.pem", net.folder / "bastion.key"
    subject = "-subj", "/CN=bastion", "-addext", f"subjectAltName=IP:{BASTION}"
    curve = "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"
    net.bastion.output("openssl", "req", "-x509", "-nodes", *curve, *subject, "-keyout", key, "-out", certificate)
    return certificate, key


def with_tls(net, proxy):
    """Puts TLS in front of a forward proxy. Returns its new URL and its certificate."""
    certificate, key = bastion_certificate(net)
    net.bastion.start(
        sys.executable,
        "-P",
        Path(__file__).parents[1] / "harness" / "tls_front.py",
        BASTION,
        3129,
        3128,
        certificate,
        key,
    )
    net.bastion.await_listener(3129)
    return proxy.replace("http", "https").replace("3128", "3129"), certificate


def reverse_proxy(net, headers):
    """nginx terminates TLS, and serves wshla under /hla. Returns its certificate."""
    certificate, key = bastion_certificate(net)
    block = f"""
        listen {BASTION}:443 ssl; ssl_certificate {certificate}; ssl_certificate_key {key};
        location /hla/ {{ proxy_pass http://{SERVER}:15164; proxy_http_version 1.1; {headers} }}"""
    net.bastion.start(*nginx(net.folder, block))
    net.bastion.await_listener(443)
    return certificate


def step(where, url, name, variables, steps=STEPS):
    return where.start(BINARIES / "examples" / "steps", url, name, 2, steps, **variables)


def step_together(net, near, far):
    """Each argument is a URL and variables: one for the federate inside, and one for a federate beside the server."""
    federates = {
        "outer": step(net.inside, near[0], "inner", near[1]),
        "inner": step(net.outside, far[0], "outer", far[1]),
    }
    for other, federate in federates.items():
        lines = federate.communicate(timeout=TIMEOUT)[0].splitlines()
        assert lines == [f"{time} {what}" for time in range(1, STEPS + 1) for what in (other, "granted")]
        assert federate.returncode == 0


def test_on_another_address_the_defaults_are_tls_and_tokens(net):
    url, variables = serve(net)
    assert url == f"https://{SERVER}:15164"
    curl = "curl", "--silent", "--cacert", variables["WSHLA_CA"]
    bearer = "--oauth2-bearer", variables["WSHLA_TOKEN"]
    assert "--plaintext" in net.bastion.output(*curl, *bearer, f"http://{SERVER}:15164/v1/federations")
    for asker in net.bastion, net.outside:
        assert "needs a token" in asker.output(*curl, "--header", "Host: localhost", f"{url}/v1/federations")
    assert net.bastion.output(*curl, *bearer, f"{url}/v1/federations") == "[]"
    issued = net.bastion.output(WSHLA, "token", "issue", "--url", url, **variables)
    assert issued.split("_")[1] in net.bastion.output(WSHLA, "token", "list", "--url", url, **variables)
    for secret in "tokens.json", "tls/ca-key.pem":
        assert stat.S_IMODE((net.folder / secret).stat().st_mode) == 0o600


def test_plain_text_on_another_address_still_needs_a_token(net):
    url, _ = serve(net, "--plaintext")
    refused = net.bastion.run(BINARIES / "examples" / "steps", url, "a", 1, 1)
    assert url == f"http://{SERVER}:15164"
    assert "needs a token" in refused.stderr


def test_by_default_no_other_host_can_connect(net):
    net.outside.start(WSHLA, "serve", "--data-dir", net.folder).stdout.readline()
    assert net.outside.output("curl", "--silent", "http://127.0.0.1:15164/healthz") == "ok"
    could_not_connect = 7
    assert net.bastion.run("curl", f"http://{SERVER}:15164/healthz").returncode == could_not_connect


def test_through_a_forward_proxy_that_allows_connect(net):
    url, variables = serve(net)
    proxy = forward_proxy(net, connect_port=15164)

    def failure(**more):
        return net.inside.run(BINARIES / "examples" / "steps", url, "a", 1, 1, **variables, **more).stderr

    assert f"cannot reach {SERVER}:15164" in failure()
    assert f"cannot reach {SERVER}:15164" in failure(HTTPS_PROXY=proxy, NO_PROXY=f"*.example,{SERVER}:15164")
    assert "ALL_PROXY must be http://" in failure(ALL_PROXY=f"socks5://{BASTION}:1080")
    assert "its user and password" in failure(HTTPS_PROXY=proxy.replace("ann:secret@", ""))
    assert "wrong" not in failure(HTTPS_PROXY=proxy.replace("secret", "wrong"))
    step_together(net, (url, variables | {"HTTPS_PROXY": proxy}), (url, variables))


@pytest.mark.parametrize("client", EACH_API)
def test_the_environment_alone_takes_a_federate_of_another_rti_through_a_forward_proxy(net, unconnected, client):
    url, variables = serve(net)
    variables |= {"WSHLA_URL": url, "HTTPS_PROXY": forward_proxy(net, connect_port=15164)}
    ann, bob = (unconnected(client, "crcHost=localhost\ncrcPort=8989", net.inside.wrapper, **variables) for _ in "ab")
    ann.connect()
    bob.connect()
    exchange_shouts(ann, bob)


def test_through_a_forward_proxy_that_refuses_connect(net):
    url, variables = serve(net, "--plaintext")
    step_together(net, (url, variables | {"HTTP_PROXY": forward_proxy(net, connect_port=1)}), (url, variables))


@pytest.mark.parametrize(("options", "connect_port"), [((), 15164), (("--plaintext",), 1)], ids=["connect", "requests"])
def test_through_a_forward_proxy_that_has_tls(net, options, connect_port):
    url, variables = serve(net, *options)
    proxy, certificate = with_tls(net, forward_proxy(net, connect_port))
    through = variables | {"ALL_PROXY": proxy}
    refused = net.inside.run(BINARIES / "examples" / "steps", url, "a", 1, 1, **through).stderr
    assert f"the proxy at {BASTION}:3129: TLS failed" in refused
    both = net.folder / "both.pem"
    both.write_text(certificate.read_text() + variables["WSHLA_CA"].read_text())
    step_together(net, (url, through | {"WSHLA_CA": both}), (url, variables))


def test_a_federate_that_speaks_only_tcp_goes_through_a_gateway_and_a_forward_proxy(net):
    url, variables = serve(net)
    options = "--upstream", url.replace("https", "wss"), "--data-dir", net.folder / "gateway"
    proxy = forward_proxy(net, connect_port=15164)
    net.inside.start(WSHLA, "serve", *options, HTTPS_PROXY=proxy, **variables).stdout.readline()
    step_together(net, ("tcp://127.0.0.1:15164", {}), (url, variables))


def test_nodes_on_two_hosts_share_their_tokens_and_their_authority(net):
    net.bastion.start(
        need("nats-server"), "--jetstream", "--store_dir", net.folder, "--user", "ann", "--pass", "s@cret"
    )
    net.bastion.await_listener(4222)
    nats = "--cluster", "nats://ann:s%40cret@10.2.0.1"
    url, variables = serve(net, *nats)
    variables["WSHLA_CA"] = net.folder / "tls" / "cluster-ca.pem"
    own = "--listen", "10.2.0.1:15164", "--data-dir", net.folder / "second"
    net.bastion.start(WSHLA, "serve", *own, *nats).stdout.readline()
    net.inside.output("ip", "route", "add", "10.2.0.1", "via", BASTION)
    step_together(net, ("https://10.2.0.1:15164", variables), (url, variables))


UPGRADE = "proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $http_connection;"


@pytest.mark.parametrize("headers", [UPGRADE, ""], ids=["websocket", "no-websocket"])
def test_through_nginx_with_tls_under_a_prefix(net, headers):
    public = f"https://{BASTION}/hla"
    url, variables = serve(net, "--plaintext", "--public-url", public)
    certificate = reverse_proxy(net, headers)
    step_together(net, (public, variables | {"WSHLA_CA": certificate}), (url, variables))
    curl = "curl", "--silent", "--cacert", certificate
    assert f'"{public}/soap"' in net.inside.output(*curl, f"{public}/soap?wsdl")
    assert "needs a token" in net.inside.output(*curl, f"{public}/v1/federations")


@pytest.mark.parametrize("fate", ["dies", "is-paused"])
def test_a_link_that_dies_without_closing_is_found_but_a_paused_federate_stays(net, fate):
    (net.folder / "wshla.toml").write_text("link-timeout = 1\nresume-window = 0.1\n")
    url, variables = serve(net, "--plaintext", "--config", net.folder / "wshla.toml")
    doomed = step(net.bastion, url, "doomed", variables, steps=1_000_000)
    survivor = step(net.outside, url, "survivor", variables, steps=5000)
    assert doomed.stdout.readline() == "1 survivor\n"
    doomed.send_signal(signal.SIGSTOP)

    def members():
        answer = net.outside.output("curl", "-s", "--oauth2-bearer", variables["WSHLA_TOKEN"], f"{url}/v1/federations")
        return [member["name"] for member in json.loads(answer)[0]["members"]]

    if fate == "dies":
        net.bastion.output("ip", "address", "flush", "dev", "wan")
        assert survivor.communicate(timeout=TIMEOUT)[0].endswith("5000 granted\n")
        assert members() == []
    else:
        # Its kernel has been silent for longer than the timeout, apart from its answers to keepalive.
        eventually(lambda: idle_milliseconds(net.outside) > 5000)
        assert "doomed" in members()


def idle_milliseconds(where):
    sockets = where.output("ss", "-Htin", "state", "established", "dst", "10.2.0.1")
    return max(map(int, re.findall(r"lastrcv:(\d+)", sockets)), default=0)


def test_a_federate_whose_network_has_failed_keeps_its_name(net):
    (net.folder / "wshla.toml").write_text("link-timeout = 1\nresume-window = 1000\n")
    url, variables = serve(net, "--config", net.folder / "wshla.toml", "--plaintext")
    variables["WSHLA_URL"] = url

    def federates():
        return json.loads(net.outside.run(WSHLA, "ls", "steps", "--json", **variables).stdout or "[]")

    step(net.bastion, url, "car", variables)
    eventually(federates)
    net.bastion.output("ip", "link", "set", "wan", "down")
    eventually(lambda: federates()[0]["closedLink"])
    restarted = net.outside.run(BINARIES / "examples" / "steps", url, "car", 1, 1, **variables)
    assert "may be alive; its link is closed" in restarted.stderr
