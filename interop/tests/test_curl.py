"""With curl alone, a user takes part in an RPR federation and never touches a byte."""

import json
import struct
import subprocess

import pytest

from harness.clients import EACH_API
from harness.server import TIMEOUT

AIRCRAFT = "BaseEntity.PhysicalEntity.Platform.Aircraft"
OUTBOUND = (4027894.006, 307045.6, 4919474.91, False, 0.5, -0.25, 3.0, 250.0, -12.5, 1.75)
INBOUND = (-2694045.1, -4293642.2, 3857878.3, True, -1.5, 0.125, 0.0, -80.0, 64.25, -3.0)
# A SpatialVariantStruct with the algorithm DRM_FPW.
LAYOUT, DRM_FPW = struct.Struct(">B7x3d?3x6f"), 2


def typed(x, y, z, is_frozen, psi, theta, phi, vx, vy, vz):
    return {
        "DeadReckoningAlgorithm": "DRM_FPW",
        "SpatialFPW": {
            "WorldLocation": {"X": x, "Y": y, "Z": z},
            "IsFrozen": is_frozen,
            "Orientation": {"Psi": psi, "Theta": theta, "Phi": phi},
            "VelocityVector": {"XVelocity": vx, "YVelocity": vy, "ZVelocity": vz},
        },
    }


class Curl:
    def __init__(self, server):
        self.url, self.options, self.last = server.url, [], 0
        self.options = ["--header", f"Wshla-Session: {self.call('connect', {})['session']}"]

    def run(self, path, *options):
        command = ["curl", "--silent", "--show-error", "--fail-with-body", *self.options, *options, self.url + path]
        curl = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT)
        assert curl.returncode == 0, curl.stderr + curl.stdout
        return json.loads(curl.stdout)

    def call(self, service, arguments):
        return self.run(f"/v1/rti/{service}", "--data", json.dumps(arguments))

    def next_callback(self):
        [callback] = self.run(f"/v1/callbacks?after={self.last}&limit=1")["callbacks"]
        self.last = callback["number"]
        return callback


def exchange(curl, modules, peer, inbound):
    """Curl and its peer each fly an aircraft. Returns the bytes that the peer got."""
    for module in modules:
        curl.run(f"/v1/foms/{module.name}", "--upload-file", module)
    curl.call("createFederationExecution", {"federation": "air", "modules": [module.name for module in modules]})
    curl.call("joinFederationExecution", {"federateType": "curl", "federation": "air"})
    peer.joinFederationExecution("peer", "peer", "air", [])
    for verb in "publish", "subscribe":
        curl.call(f"{verb}ObjectClassAttributes", {"class": AIRCRAFT, "attributes": ["Spatial"]})
        peer.call(f"{verb}ObjectClassAttributes", AIRCRAFT, {"Spatial"})

    theirs = peer.registerObjectInstance(AIRCRAFT)
    peer.updateAttributeValues(theirs, {"Spatial": inbound}, b"")
    assert curl.next_callback()["callback"] == "discoverObjectInstance"
    reflection = curl.next_callback()
    assert (reflection["object"], reflection["values"]) == (theirs, {"Spatial": typed(*INBOUND)})

    ours = curl.call("registerObjectInstance", {"class": AIRCRAFT})
    curl.call("updateAttributeValues", {"object": ours, "values": {"Spatial": typed(*OUTBOUND)}})
    peer.expect("discoverObjectInstance", ours)
    return peer.expect("reflectAttributeValues", ours)[0]["Spatial"]


@pytest.fixture
def curl(server):
    return Curl(server)


@pytest.mark.parametrize("client", [*EACH_API, "pitch-2010-websocket"])
def test_typed_json_agrees_with_the_encoders_of_the_standard_apis(curl, rpr_modules, connect, client):
    peer = connect(client)
    received = exchange(curl, rpr_modules, peer, peer.ask("encodeSpatial", *INBOUND))
    assert peer.ask("decodeSpatial", received) == OUTBOUND


def test_typed_json_agrees_with_pythons_struct(curl, rpr_modules, connect):
    assert exchange(curl, rpr_modules, connect("json"), LAYOUT.pack(DRM_FPW, *INBOUND)) == LAYOUT.pack(
        DRM_FPW, *OUTBOUND
    )
