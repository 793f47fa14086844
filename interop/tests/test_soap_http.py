"""SOAP's headers and HTTP's challenge, as toolkits use them."""

import subprocess

import pytest
import zeep
from lxml import etree

from harness.java import SOURCES
from harness.network import need
from harness.server import TIMEOUT


def service(server):
    transport = zeep.Transport(operation_timeout=TIMEOUT)
    transport.session.trust_env = False
    return zeep.Client(f"{server.url}/soap?wsdl", transport=transport).service


def test_the_authenticator_of_the_jdk_is_asked_for_the_token(guarded):
    server, token = guarded
    command = need("java"), SOURCES / "SoapConnect.java", f"{server.url}/soap", token
    assert subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT, check=True).stdout.strip() == "200"


def test_zeep_still_reads_the_fault_of_a_challenge(guarded):
    with pytest.raises(zeep.exceptions.Fault, match="ConnectionFailed: this server needs a token"):
        service(guarded[0]).connect("")


def test_zeep_can_send_the_headers_of_another_system_with_each_call(server):
    def headers():
        entries = [etree.Element(f"{{urn:other}}{name}") for name in ("session", "sequence")]
        for entry in entries:
            entry.text = "1"
        return {"_soapheaders": entries}

    rti = service(server)
    rti.connect("", **headers())
    encoded = [rti.encodeHLAinteger64Time(number, **headers()) for number in (1, 2)]
    assert encoded == [number.to_bytes(8) for number in (1, 2)]
