import struct

from harness.federate import refused

from .depot import SHOUT, all_expect
from .manager import find_bob, unicode_string, values_among

MANAGER = "HLAinteractionRoot.HLAmanager.HLAfederate"


def _send(ann, interaction, values):
    ann.publishInteractionClass(f"{MANAGER}.{interaction}")
    ann.sendInteraction(f"{MANAGER}.{interaction}", values, b"")


def a_manager_inspects(ann, bob):
    member, of_bob = find_bob(ann)
    ann.queryAttributeOwnership(member, "HLAfederateName")
    ann.expect("attributeIsOwnedByRTI", member, "HLAfederateName")
    bob.publishInteractionClass(SHOUT)
    report = f"{MANAGER}.HLAreport.HLAreportInteractionPublication"
    ann.subscribeInteractionClass(report)
    _send(ann, "HLArequest.HLArequestPublications", of_bob)
    values = values_among(ann.expect("receiveInteraction", report))
    assert values["HLAfederate"] == of_bob["HLAfederate"]
    assert struct.unpack_from(">i", values["HLAinteractionClassList"]) == (1,)


def a_manager_acts_for_another(ann, bob):
    member, of_bob = find_bob(ann)
    ann.registerFederationSynchronizationPoint("stuck", b"")
    ann.expect("synchronizationPointRegistrationSucceeded")
    all_expect([ann, bob], "announceSynchronizationPoint", "stuck")
    ann.synchronizationPointAchieved("stuck")
    _send(ann, "HLAservice.HLAsynchronizationPointAchieved", of_bob | {"HLAlabel": unicode_string("stuck")})
    all_expect([ann, bob], "federationSynchronized", "stuck")

    no_action = struct.pack(">i", 6 if ann.edition == 2010 else 5)
    _send(ann, "HLAservice.HLAresignFederationExecution", of_bob | {"HLAresignAction": no_action})
    ann.expect("removeObjectInstance", member)
    ann.expect_nothing()
    if bob.edition == 2010:
        bob.expect("connectionLost")
        with refused("NotConnected", "through the MOM"):
            bob.publishInteractionClass(SHOUT)
        bob.disconnect()
        bob.connect("")
    else:
        bob.expect("federateResigned")
    with refused("FederateNotExecutionMember"):
        bob.publishInteractionClass(SHOUT)
