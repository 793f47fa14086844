"""wshla's libraries answer a repeated look-up of a name or handle by themselves, while the answer holds."""

import pytest

from harness.clients import EACH_API
from harness.federate import refused
from scenarios.depot import CRATE, FOM, SHOUT, create_and_join, named_things, share_crate

pytestmark = pytest.mark.parametrize("client", EACH_API)
YARD = """<objectModel xmlns="http://standards.ieee.org/IEEE1516-2010"><objects>
  <objectClass><name>HLAobjectRoot</name><objectClass><name>Pallet</name></objectClass></objectClass>
</objects></objectModel>"""


def test_a_repeated_look_up_needs_no_round_trip(relay, connect, client):
    ann, bob = connect(client), connect(client, relay.port)
    create_and_join(ann, bob)
    crate = share_crate(ann, bob)

    def look_up():
        # A federate's name is left out, since another federate may take it at any time.
        for kind, *scope, name in named_things(crate):
            if kind != "Federate":
                assert bob.call(f"get{kind}Handle", *scope, name) == bob.call(f"get{kind}Name", *scope, name) == name
        assert bob.getKnownObjectClassHandle(crate) == CRATE

    look_up()
    with relay.paused():
        look_up()


def test_an_object_is_forgotten_when_it_is_deleted(connect, client):
    ann, bob = connect(client), connect(client)
    create_and_join(ann, bob)

    def assert_unknown(federate, crate):
        for service in "getObjectInstanceHandle", "getObjectInstanceName", "getKnownObjectClassHandle":
            with refused("ObjectInstanceNotKnown"):
                federate.call(service, crate)

    deleted, dropped = share_crate(ann, bob), share_crate(ann, bob)
    for federate in ann, bob:
        for crate in deleted, dropped:
            assert federate.getObjectInstanceHandle(crate) == federate.getObjectInstanceName(crate) == crate
            assert federate.getKnownObjectClassHandle(crate) == CRATE
    ann.deleteObjectInstance(deleted, b"")
    assert_unknown(ann, deleted)
    bob.expect("removeObjectInstance", deleted)
    bob.expect_nothing()
    assert_unknown(bob, deleted)
    # A subscriber would discover the object again.
    bob.unsubscribeObjectClass(CRATE)
    bob.localDeleteObjectInstance(dropped)
    assert_unknown(bob, dropped)


def test_names_are_forgotten_when_the_federate_resigns(connect, tmp_path, client):
    ann, module = connect(client), tmp_path / "yard.xml"
    module.write_text(YARD)
    ann.createFederationExecution("depot", [FOM], None, "HLAfloat64Time")
    ann.createFederationExecution("yard", [module], None, "HLAfloat64Time")
    ann.joinFederationExecution("ann", "packer", "depot", [])
    assert (ann.getObjectClassHandle(CRATE), ann.getInteractionClassHandle(SHOUT)) == (CRATE, SHOUT)
    ann.resignFederationExecution("NoAction")
    with refused("FederateNotExecutionMember"):
        ann.getObjectClassHandle(CRATE)
    ann.joinFederationExecution("ann", "packer", "yard", [])
    with refused("NameNotFound"):
        ann.getInteractionClassHandle(SHOUT)
    assert ann.getObjectClassHandle("Pallet") == "HLAobjectRoot.Pallet"
