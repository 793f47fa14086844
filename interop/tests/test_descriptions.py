"""The documents in which the server describes its APIs."""

import json
from urllib.request import urlopen

import openapi_spec_validator
import pytest

from harness.wsdl import Wsdl


def fetch(server, path):
    with urlopen(server.url + path) as response:
        return response.read()


@pytest.fixture
def ours(server):
    return Wsdl(fetch(server, "/soap?wsdl"))


@pytest.fixture
def ieee(ieee_wsdl):
    return Wsdl(ieee_wsdl.read_bytes())


def test_the_served_wsdl_has_the_callbacks_of_ieee(ours, ieee):
    assert len(ieee.callbacks()) == 51
    assert ours.callbacks() == ieee.callbacks()


def test_the_served_wsdl_has_the_operations_of_ieee(ours, ieee):
    assert len(ieee.operations()) == 154
    assert ours.operations() == ieee.operations()
    for attribute in "targetNamespace", "elementFormDefault":
        assert ours.schema.get(attribute) == ieee.schema.get(attribute)


def test_each_served_operation_has_the_faults_of_ieee(ours, ieee):
    assert len(set().union(*map(ieee.faults, ieee.operations()))) == 100
    differences = {name: ieee.faults(name) ^ ours.faults(name) for name in ieee.operations()}
    assert {name: faults for name, faults in differences.items() if faults} == {}


def test_the_openapi_document_is_valid(server):
    document = json.loads(fetch(server, "/openapi.json"))
    openapi_spec_validator.validate(document)
    assert "/v1/rti/updateAttributeValues" in document["paths"]
