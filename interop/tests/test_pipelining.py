"""wshla's libraries do not wait for the answer to a send or an advance, yet behave as the standard says."""

import pytest

from harness.clients import EACH_API, EVOKED
from harness.federate import refused
from harness.server import HOST
from scenarios.depot import CRATE, HELLO, LABEL, SHOUT, create_and_join, declare_shouts, share_crate

each_api = pytest.mark.parametrize("client", EACH_API)
evoked = pytest.mark.parametrize("client", EVOKED)
TEA = {"Label": b"tea"}


def regulate(federate):
    federate.enableTimeRegulation(1.0)
    federate.expect("timeRegulationEnabled")


@each_api
def test_sends_and_advances_need_no_round_trip_and_their_retraction_handles_work(relay, connect, client):
    ann, bob = connect(client, relay.port), connect(client)
    create_and_join(ann, bob)
    crate = share_crate(ann, bob)
    declare_shouts(ann, bob)
    regulate(ann)
    bob.enableTimeConstrained()
    bob.expect("timeConstrainedEnabled")

    def send(time):
        return ann.updateAttributeValues(crate, TEA, b"", time), ann.sendInteraction(SHOUT, HELLO, b"", time + 1)

    # The RTI answers the first send of each kind.
    first = send(10.0)
    with relay.paused():
        retracted, kept = send(20.0), send(30.0)
        ann.timeAdvanceRequest(1.0)
    ann.expect("timeAdvanceGrant", 1.0)
    assert len({*first, *retracted, *kept} - {None}) == 6
    for handle in retracted:
        ann.retract(handle)
    bob.flushQueueRequest(1.0)
    for time, (update, interaction) in (10.0, first), (30.0, kept):
        bob.expect("reflectAttributeValues", time, update)
        bob.expect("receiveInteraction", time + 1, interaction)
    bob.expect("timeAdvanceGrant" if bob.edition == 2010 else "flushQueueGrant")


@each_api
def test_an_exception_comes_from_the_call_that_caused_it(connect, client):
    ann, bob = connect(client), connect(client)
    create_and_join(ann, bob)
    crate = share_crate(ann, bob)
    regulate(ann)
    ann.unconditionalAttributeOwnershipDivestiture(crate, {"Weight"})
    for number, (exception, service, *arguments) in enumerate(
        [
            ("AttributeNotOwned", "updateAttributeValues", crate, TEA | {"Weight": b"9"}, b""),
            ("InvalidLogicalTime", "updateAttributeValues", crate, TEA, b"", 0.5),
            ("InteractionClassNotPublished", "sendInteraction", SHOUT, HELLO, b""),
        ]
    ):
        ann.updateAttributeValues(crate, TEA, b"before %d" % number)
        with refused(exception):
            ann.call(service, *arguments)
        ann.updateAttributeValues(crate, TEA, b"after %d" % number)
        bob.expect("reflectAttributeValues", b"before %d" % number)
        bob.expect("reflectAttributeValues", b"after %d" % number)
    bob.expect_nothing()


@evoked
def test_a_request_stays_pending_until_its_callback_is_evoked(connect, client):
    ann, bob = connect(client), connect(client)
    create_and_join(ann, bob)
    for request, pending, callback in [
        (("enableTimeRegulation", 1.0), "RequestForTimeRegulationPending", "timeRegulationEnabled"),
        (("enableTimeConstrained",), "RequestForTimeConstrainedPending", "timeConstrainedEnabled"),
        (("timeAdvanceRequest", 1.0), "InTimeAdvancingState", "timeAdvanceGrant"),
    ]:
        ann.call(*request)
        # Nothing holds the request back, so the RTI has sent its callback before it answers this.
        ann.flush()
        for call in request, ("nextMessageRequest", 2.0):
            with refused(pending):
                ann.call(*call)
        assert ann.queryLogicalTime() == 0
        ann.expect(callback)
    assert ann.queryLogicalTime() == 1


@evoked
@pytest.mark.parametrize("request_", ["nextMessageRequest", "nextMessageRequestAvailable", "flushQueueRequest"])
def test_timestamps_are_judged_by_the_requested_time_until_the_grant_is_evoked(connect, client, request_):
    ann, bob = connect(client), connect(client)
    create_and_join(ann, bob)
    declare_shouts(bob, ann)
    ann.publishInteractionClass(SHOUT)
    regulate(ann)
    ann.enableTimeConstrained()
    ann.expect("timeConstrainedEnabled")
    regulate(bob)
    bob.sendInteraction(SHOUT, HELLO, b"", 5.0)
    bob.disableTimeRegulation()
    ann.call(request_, 50.0)
    ann.flush()
    with refused("InvalidLogicalTime"):
        ann.sendInteraction(SHOUT, HELLO, b"", 10.0)
    ann.expect("receiveInteraction", 5.0)
    assert 5.0 in ann.next_callback().arguments
    assert ann.sendInteraction(SHOUT, HELLO, b"", 10.0) is not None


@evoked
def test_a_federate_can_send_until_it_has_evoked_the_start_of_a_save(connect, client):
    ann, bob = connect(client), connect(client)
    create_and_join(ann, bob)
    crate = share_crate(ann, bob)
    bob.requestFederationSave("noon")
    ann.flush()
    ann.updateAttributeValues(crate, TEA, b"in time")
    ann.expect("initiateFederateSave", "noon")
    with refused("SaveInProgress"):
        ann.updateAttributeValues(crate, TEA, b"too late")
    bob.expect("initiateFederateSave", "noon")
    for federate in ann, bob:
        federate.federateSaveBegun()
        federate.federateSaveComplete()
    ann.expect("federationSaved")
    assert sorted(bob.next_callback().name for _ in range(2)) == ["federationSaved", "reflectAttributeValues"]
    bob.expect_nothing()


@evoked
def test_an_object_stays_known_until_its_removal_is_evoked(connect, client):
    ann, bob = connect(client), connect(client)
    create_and_join(ann, bob)
    ann.publishObjectClassAttributes(CRATE, LABEL)
    bob.subscribeObjectClassAttributes(CRATE, LABEL)
    crate = ann.registerObjectInstance(CRATE)
    ann.updateAttributeValues(crate, TEA, b"")
    ann.deleteObjectInstance(crate, b"")
    ann.resignFederationExecution("NoAction")
    bob.flush()
    # In each callback the driver asks for the object's name and class.
    bob.expect("discoverObjectInstance", crate, CRATE)
    bob.expect("reflectAttributeValues", crate, TEA)
    bob.expect("removeObjectInstance", crate)


@each_api
def test_a_program_that_ends_right_after_its_sends_loses_none_and_leaves_at_once(relay, connect, unconnected, client):
    ann, bob = unconnected(client, WSHLA_URL=f"ws://{HOST}:{relay.port}"), connect(client)
    ann.connect()
    create_and_join(ann, bob)
    declare_shouts(ann, bob)
    ann.sendInteraction(SHOUT, HELLO, b"first")
    bob.expect("receiveInteraction", b"first")
    # The relay cuts the link within these sends, so that the rest can only arrive if the program stays to resume.
    texts = [{"Text": b"%1000d" % number} for number in range(50)]
    with relay.paused():
        relay.byte_limit = 20_011
        for text in texts:
            ann.sendInteraction(SHOUT, text, b"")
    ann.driver.close()
    for text in texts:
        bob.expect("receiveInteraction", text)
    with refused("NameNotFound"):
        bob.getFederateHandle("ann")


@evoked
def test_no_reflection_follows_a_local_delete_until_the_next_discovery(connect, client):
    ann, bob = connect(client), connect(client)
    create_and_join(ann, bob)
    crate = share_crate(ann, bob)

    def update(*tags):
        for tag in tags:
            ann.updateAttributeValues(crate, TEA, tag)
        ann.flush()
        bob.flush()

    update(b"seen", b"in the same batch")
    bob.expect("reflectAttributeValues", b"seen")
    update(b"in the next batch")
    bob.localDeleteObjectInstance(crate)
    update(b"new")
    bob.expect("discoverObjectInstance", crate)
    bob.expect("reflectAttributeValues", b"new")
    bob.expect_nothing()
