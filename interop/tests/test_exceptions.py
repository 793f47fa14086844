"""The exceptions of each service, against those that the Java APIs of both editions declare."""

import json
import re
import subprocess
from collections import defaultdict
from urllib.request import urlopen

import pytest

from harness.clients import EACH_API
from harness.federate import refused
from harness.java import PACKAGES, classpath
from harness.wsdl import Wsdl
from scenarios.depot import create_and_join

INVALID = """<objectModel xmlns="http://standards.ieee.org/IEEE1516-2010"><interactions>
  <interactionClass><name>HLAinteractionRoot</name>
    <interactionClass><name>Honk</name><order>Sideways</order></interactionClass>
  </interactionClass>
</interactions></objectModel>"""
# The parts of a name that only tell the forms of one service apart.
FORM = re.compile("Passively|Universally|WithMIM|(?<=^request)(Object)?(Instance|Class)(?=AttributeValueUpdate$)")
ONLY_IN_WSDL = {
    "getKnownObjectClassHandle": {"InvalidObjectInstanceHandle"},
    "getObjectInstanceName": {"InvalidObjectInstanceHandle"},
    "getRangeBounds": {"InvalidDimensionHandle"},
    "setRangeBounds": {"InvalidDimensionHandle"},
}


def declared(library, edition):
    """For each service, what any of its methods may throw."""
    command = "javap", "-cp", classpath(library), f"{PACKAGES[edition]}.RTIambassador"
    listing = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    services = defaultdict(set)
    for method, exceptions in re.findall(r"(\w+)\(.*\) throws (.*);", listing):
        services[FORM.sub("", method)] |= set(re.findall(r"exceptions\.(\w+)", exceptions))
    return dict(services)


@pytest.mark.parametrize("library", ["java", "pitch"])
def test_each_service_throws_what_hla_4_declares(library, server):
    with urlopen(f"{server.url}/openapi.json") as response:
        paths = json.load(response)["paths"]
    ours = defaultdict(set)
    for operation in (entry["post"] for path, entry in paths.items() if path.startswith("/v1/rti/")):
        ours[FORM.sub("", operation["operationId"])] |= set(re.findall(r"\w+(?=[,.])", operation["description"]))
    theirs = declared(library, 2025)
    assert ours == {service: theirs.get(service) for service in ours}


@pytest.mark.parametrize("library", ["java", "pitch"])
def test_each_operation_throws_what_hla_evolved_declares(library, server):
    with urlopen(f"{server.url}/soap?wsdl") as response:
        wsdl = Wsdl(response.read())
    theirs, ours = declared(library, 2010), defaultdict(set)
    for name in wsdl.operations():
        faults = {fault.name.removesuffix("Exception") for fault in wsdl.faults(name)}
        ours[FORM.sub("", name)] |= faults - ONLY_IN_WSDL.get(name, set())
    services = [name for name in ours if not re.match("(en|de)code|(in|de)crease", name)]
    assert {name: ours[name] for name in services} == {name: theirs.get(name) for name in services}


@pytest.mark.parametrize("padding", [0, 2000], ids=["plain", "zipped"])
@pytest.mark.parametrize("client", [*EACH_API, "pitch-2010-tcp", "pitch-2025-tcp", "soap-served"])
def test_an_invalid_module_gets_the_exception_of_the_edition(connect, tmp_path, client, padding):
    ann, bob, late, module = connect(client), connect(client), connect(client), tmp_path / "honk.xml"
    module.write_text(INVALID + " " * padding)
    create_and_join(ann, bob)
    exception = "ErrorReadingFDD" if late.edition == 2010 else "InvalidFOM"
    with refused(exception):
        late.createFederationExecution("yard", [module], None, "HLAfloat64Time")
    with refused(exception):
        late.joinFederationExecution("late", "loader", "depot", [module])
