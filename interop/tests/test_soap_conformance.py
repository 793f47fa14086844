"""The whole Web Services API, checked against IEEE's WSDL."""

import math
import struct

from harness import soap
from harness.federate import refused
from harness.server import serve
from harness.wsdl import ResponseValidator, Wsdl
from scenarios import SCENARIOS, run_scenario
from scenarios.depot import named_things, share_crate


def handles_travel_as_bytes(ann, bob):
    for kind, *scope, name in named_things(share_crate(ann, bob)):
        assert bob.call(f"decode{kind}Handle", *scope, ann.call(f"encode{kind}Handle", *scope, name)) == name
        with refused("CouldNotDecode"):
            bob.call(f"decode{kind}Handle", *scope, b"no handle of any kind")


def the_server_encodes_times_and_adds_epsilon(ann, bob):
    big = 2**62 + 1
    for name, layout, time, before, after in [
        ("HLAinteger64Time", ">q", big, big - 1, big + 1),
        ("HLAfloat64Time", ">d", 0.1, math.nextafter(0.1, 0), math.nextafter(0.1, 1)),
    ]:
        for kind in name, f"{name}Interval":
            assert ann.call(f"encode{kind}", time) == struct.pack(layout, time)
            assert ann.call(f"decode{kind}", struct.pack(layout, time)) == time
        assert [ann.call(f"{verb}{name}ByEpsilon", time) for verb in ("decrease", "increase")] == [before, after]


def test_every_operation_works_every_callback_comes_and_all_is_valid(ieee_wsdl, tmp_path, subtests):
    wsdl, document = Wsdl(ieee_wsdl.read_bytes()), soap.load(ieee_wsdl)
    validator = ResponseValidator(wsdl)
    for scenario in *SCENARIOS.values(), handles_travel_as_bytes, the_server_encodes_times_and_adds_epsilon:
        with subtests.test(scenario.__name__), serve(tmp_path / scenario.__name__) as server:
            ann, bob = (soap.SoapFederate(server, document, validator) for _ in range(2))
            run_scenario(scenario, ann, bob)
            bob.leave()
            with refused("NotConnected"):
                bob.listFederationExecutions()
    assert validator.operations == wsdl.operations().keys()
    assert validator.callbacks == wsdl.callbacks().keys()
    assert (len(validator.operations), len(validator.callbacks)) == (154, 51)
