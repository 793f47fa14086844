"""What each route really answers fits the OpenAPI document, and has no member that the document leaves out."""

import json
import subprocess
from http.client import HTTPConnection
from urllib.parse import urlencode

from jsonschema import Draft202012Validator

from harness.json_api import JsonClient
from harness.server import HOST, TIMEOUT, running, serve_command, wait_until_ready
from scenarios.depot import FOM

NAMES = {"federation": "depot", "federate": "guest", "name": "depot.xml"}


def closed(schema):
    """Forbids the members that a schema does not name."""
    if "properties" in schema:
        schema.setdefault("additionalProperties", False)
    return schema


class CheckedApi:
    """Sends requests by operation id, and checks both their bodies and their responses."""

    def __init__(self, server):
        self.server = server
        self.document = json.load(self.send("GET", "/openapi.json"), object_hook=closed)
        self.operations = {
            operation["operationId"]: (method.upper(), path, operation)
            for path, methods in self.document["paths"].items()
            for method, operation in methods.items()
        }
        self.untried = {name for name, (_, path, _) in self.operations.items() if not path.startswith("/v1/rti/")}

    def send(self, method, target, body=None, session=None):
        connection = HTTPConnection(HOST, self.server.port, timeout=TIMEOUT)
        connection.request(method, target, body, {"Wshla-Session": session} if session else {})
        return connection.getresponse()

    def check(self, value, schema):
        errors = Draft202012Validator({**schema, "components": self.document["components"]}).iter_errors(value)
        assert [f"{error.json_path}: {error.message}" for error in errors] == []
        return value

    def __call__(self, operation_id, body=None, *, query=None, session=None, status=None, **names):
        method, path, operation = self.operations[operation_id]
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(self.check(body, operation["requestBody"]["content"]["application/json"]["schema"]))
        response = self.send(method, f"{path.format(**NAMES | names)}?{urlencode(query or {})}", body, session)
        assert response.status == status if status else response.status < 300, response.read()
        if response.status < 300:
            self.untried.discard(operation_id)
            documented = operation["responses"][str(response.status)]
        else:
            documented = self.document["components"]["responses"]["Failure"]
        if "content" not in documented:
            assert response.read() == b""
            return None
        media_type = response.headers.get_content_type()
        schema = documented["content"][media_type]["schema"]
        if media_type == "text/event-stream":
            return (self.check(json.loads(line[6:]), schema) for line in response if line.startswith(b"data: "))
        return self.check(json.load(response), schema) if media_type == "application/json" else response.close()


def member(api, name):
    """Joins a federate that publishes and subscribes to everything, and takes part in time."""
    session = api("connect")["session"]

    def call(service, **arguments):
        return api(service, {key.rstrip("_"): value for key, value in arguments.items()}, session=session)

    call("joinFederationExecution", federation="depot", name=name, federateType="test")
    for declare in "publish", "subscribe":
        call(f"{declare}ObjectClassAttributes", class_="Crate", attributes=["Label", "Weight"])
        call(f"{declare}InteractionClass", class_="Shout")
    call("enableTimeConstrained")
    call("enableTimeRegulation", lookahead=1)
    api("callbacks", session=session, query={"after": api("callbacks", session=session)["last"], "wait": 0})
    return call, session


def use_the_server(api):
    api("health")
    api("getOwnGrant")
    token = api("issueToken", {"role": "observer", "federations": ["depot"]})
    assert api("listTokens")
    api("revokeToken", id=token["id"])
    api("putModule", FOM.read_bytes())
    assert api("listModules")
    api("getModule")
    JsonClient(api.server).call("createFederationExecution", {"federation": "depot", "modules": ["depot.xml"]})
    api("deleteModule")
    api("getModule", status=404)
    assert api("timeAdvanceRequest", {"time": 1}, status=409)["exception"]
    batch = [{"id": 1, "method": "connect"}, {"id": 2, "method": "queryLogicalTime"}, {"method": "nothing"}]
    assert ["error" in answer for answer in api("rpc", batch)] == [False, True, True]


def use_the_registry(api):
    api("getRegistry")
    api("describeFederation", {"description": "Crates", "labels": ["land"]})
    elsewhere = {"server": "https://sim.example"}
    api("publishFederation", {"lease": 600, "classes": ["Crate"], "counts": {"attributes": 2}}, query=elsewhere)
    assert [found["remote"] for found in api("listFederations", query={"class": "Crate"})] == [False, True]
    api("withdrawFederation", query=elsewhere)
    assert api("getFederation")["members"]
    api("getFederationFom", query={"edition": "2010"})
    api("getObjectClassSchema", **{"class": "Crate"})
    assert set(api("getAttributeOrders", **{"class": "Crate"}).values()) <= {"Receive", "TimeStamp"}
    api("getInteractionClassSchema", **{"class": "Shout"})
    api("offerFederate", {"labels": ["sky"]})
    assert api("listFederates")
    api("inviteFederate", {"federate": "guest"})
    assert api("offerFederate", {"lease": 30})["invitations"]
    api("withdrawFederate")


def test_every_route_answers_as_the_document_says(server, tmp_path):
    api = CheckedApi(server)
    use_the_server(api)
    (alice, _), (bob, bobs_session) = member(api, "alice"), member(api, "bob")
    use_the_registry(api)

    crate = alice("registerObjectInstance", class_="Crate")
    alice("updateAttributeValues", object=crate, values={"Label": {"$base64": "AAAAAA=="}})
    events = api("stream", query={"maxInteractionRate": 0.001})
    api("record", query={"id": "one"})
    api("confirmRecording", query={"id": "one", "offset": 0})
    region = alice("createRegion", dimensions=["Aisle"])
    alice("setRangeBounds", region=region, dimension="Aisle", bounds={"lower": 1, "upper": 5})
    alice("commitRegionModifications", regions=[region])
    for _ in range(3):
        alice("sendInteractionWithRegions", class_="Shout", tag={"$base64": "/w=="}, time=5, regions=[region])
    seen = {}
    while "skipped" not in seen:
        event = next(events)
        seen[event["event"]] = event
    assert {"regions", "retraction", "tag", "time"} <= seen["interaction"].keys()

    bob("timeAdvanceRequest", time=10)
    alice("registerFederationSynchronizationPoint", label="ready")
    assert api("callbacks", session=bobs_session)["callbacks"]
    assert api("why")["stalls"]
    assert api("why", query={"federate": "bob", "attribute": "Label", "object": crate})["sentences"]
    assert api("getDeclarations")
    api("getModel")
    assert api("listObjects", query={"class": "Crate"})["objects"]
    api("getObject", query={"name": crate})
    for command in {"action": "pause"}, {"action": "step", "by": 1}, {"action": "pace", "rate": 2}, {"action": "run"}:
        api("controlTime", command)
    api("saveFederation", {"label": "noon"})
    status = api("getStatus")
    assert status["operation"] and status["points"]

    for name in "alice", "bob":
        api("evictFederate", {"federate": name})
    carol = JsonClient(server)
    carol.call("joinFederationExecution", {"federation": "depot", "federateType": "test"})
    api("saveFederation", {"label": "noon"})
    carol.poll()
    carol.call("federateSaveBegun", {})
    carol.call("federateSaveComplete", {})
    saved = api("callbacks", session=carol.session, query={"after": 1})
    assert [callback["callback"] for callback in saved["callbacks"]] == ["federationSaved"]
    assert api("getStatus")["lastSave"] == "noon"
    api("restoreFederation", {"label": "noon"})
    api("destroyFederation")
    assert [event["event"] for event in events][-1] == "end"
    with running(*serve_command(tmp_path / "other", 0), stdout=subprocess.PIPE) as process:
        api.server = wait_until_ready(process)
        assert api("suspend") == {"federations": 0}
    assert api.untried == set()
