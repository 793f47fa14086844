"""Every service group, through wshla's four standard APIs, Pitch's Java clients, and zeep on the served WSDL."""

import pytest

from harness.clients import EACH_API, PITCH, WSHLA
from harness.federate import refused
from scenarios import SCENARIOS, run_scenario
from scenarios.depot import FOM

OTHERS = [*PITCH, "soap-served"]


@pytest.mark.parametrize("client", WSHLA + OTHERS)
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_scenario(connect, client, scenario):
    run_scenario(SCENARIOS[scenario], connect(client), connect(client))


# The four APIs share the client that talks to the gateway.
@pytest.mark.parametrize("client", ["cpp-2010-evoked", "java-2025-immediate", *OTHERS])
@pytest.mark.parametrize("server", ["gateway"], indirect=True)
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_scenario_behind_a_gateway(connect, client, scenario):
    run_scenario(SCENARIOS[scenario], connect(client), connect(client))


@pytest.mark.parametrize("client", ["cpp-2010-evoked", "java-2010-immediate", "pitch-2010-tcp", "soap-served"])
@pytest.mark.parametrize(
    ("server", "scenario"),
    [("adapter", name) for name in SCENARIOS]
    + [("adapter-without-mom", name) for name in SCENARIOS if not name.startswith("mom.")],
    indirect=["server"],
)
def test_scenario_through_the_adapter(connect, client, scenario):
    run_scenario(SCENARIOS[scenario], connect(client), connect(client))


# Pitch's Java clients zip a module of more than 1,024 bytes, and send a path that they cannot read as it is.
@pytest.mark.parametrize("client", EACH_API + OTHERS)
@pytest.mark.parametrize(
    ("content", "exception"),
    [
        pytest.param(None, "CouldNotOpen", id="missing"),
        pytest.param("<objectModel", "ErrorReading", id="small"),
        pytest.param(FOM.read_text()[:2000], "ErrorReading", id="large"),
        pytest.param(FOM.read_text().replace("HLAreliable", "HLAbestEffort"), "Inconsistent", id="conflicting"),
    ],
)
def test_a_bad_module_raises_the_exception_of_its_edition(connect, client, content, exception, tmp_path):
    federate, module = connect(client), tmp_path / "bad.xml"
    if content:
        module.write_text(content)
    modules = [FOM, module] if exception == "Inconsistent" else [module if content else str(module)]
    with refused(exception + ("FDD" if federate.edition == 2010 else "FOM")):
        federate.createFederationExecution("depot", modules, None, "HLAfloat64Time")
