from harness.federate import refused

from .depot import BOTH, CRATE, HELLO, LABEL, SHOUT, WEIGHT, declare_shouts, share_crate


def names_are_reserved(ann, bob):
    ann.reserveObjectInstanceName("tea")
    ann.expect("objectInstanceNameReservationSucceeded", "tea")
    bob.reserveObjectInstanceName("tea")
    bob.expect("objectInstanceNameReservationFailed", "tea")
    bob.reserveMultipleObjectInstanceName({"tea"})
    bob.expect("multipleObjectInstanceNameReservationFailed", {"tea"})
    ann.releaseObjectInstanceName("tea")
    bob.reserveMultipleObjectInstanceName({"tea", "rum"})
    bob.expect("multipleObjectInstanceNameReservationSucceeded", {"tea", "rum"})
    bob.releaseMultipleObjectInstanceName({"rum"})
    bob.publishObjectClassAttributes(CRATE, BOTH)
    assert bob.registerObjectInstance(CRATE, "tea") == "tea"
    with refused("ObjectInstanceNameNotReserved"):
        bob.registerObjectInstance(CRATE, "rum")
    with refused("IllegalName"):
        bob.reserveObjectInstanceName("HLAcrate")


def the_life_of_an_object(ann, bob):
    crate = share_crate(ann, bob)
    values = {"Label": bytes(range(256)) * 1000, "Weight": b"9"}
    ann.updateAttributeValues(crate, values, b"packed")
    bob.expect("reflectAttributeValues", crate, values, b"packed", "HLAreliable", "ann")
    bob.requestObjectInstanceAttributeValueUpdate(crate, LABEL, b"one")
    ann.expect("provideAttributeValueUpdate", crate, LABEL, b"one")
    bob.requestObjectClassAttributeValueUpdate(CRATE, BOTH, b"all")
    ann.expect("provideAttributeValueUpdate", crate, BOTH, b"all")
    bob.localDeleteObjectInstance(crate)
    ann.updateAttributeValues(crate, {"Weight": b"8"}, b"")
    bob.expect("discoverObjectInstance", crate)
    bob.expect("reflectAttributeValues", crate, {"Weight": b"8"})
    with refused("DeletePrivilegeNotHeld"):
        bob.deleteObjectInstance(crate, b"")
    ann.deleteObjectInstance(crate, b"shipped")
    bob.expect("removeObjectInstance", crate, b"shipped", "ann")
    with refused("ObjectInstanceNotKnown"):
        ann.deleteObjectInstance(crate, b"")


def transportation_changes(ann, bob):
    crate = share_crate(ann, bob)
    ann.requestAttributeTransportationTypeChange(crate, LABEL, "HLAbestEffort")
    ann.expect("confirmAttributeTransportationTypeChange", crate, "Label", "HLAbestEffort")
    for federate in ann, bob:
        federate.queryAttributeTransportationType(crate, "Label")
        federate.expect("reportAttributeTransportationType", crate, "Label", "HLAbestEffort")
    declare_shouts(ann, bob)
    ann.requestInteractionTransportationTypeChange(SHOUT, "HLAbestEffort")
    ann.expect("confirmInteractionTransportationTypeChange", SHOUT, "HLAbestEffort")
    ann.sendInteraction(SHOUT, HELLO, b"loud")
    bob.expect("receiveInteraction", SHOUT, HELLO, b"loud", "HLAbestEffort", "ann")
    bob.queryInteractionTransportationType("ann", SHOUT)
    bob.expect("reportInteractionTransportationType", "ann", SHOUT, "HLAbestEffort")


def owners_hear_what_is_wanted(ann, bob):
    ann.enableAttributeRelevanceAdvisorySwitch()
    crate = share_crate(ann, bob)
    ann.expect("turnUpdatesOnForObjectInstance", crate, BOTH)
    bob.unsubscribeObjectClassAttributes(CRATE, WEIGHT)
    ann.expect("turnUpdatesOffForObjectInstance", crate, WEIGHT)
    bob.subscribeObjectClassAttributes(CRATE, WEIGHT, False, "Slow")
    ann.expect("turnUpdatesOnForObjectInstance", crate, WEIGHT, "Slow")
    assert bob.getUpdateRateValueForAttribute(crate, "Weight") == 2.5
    ann.disableAttributeRelevanceAdvisorySwitch()
    bob.unsubscribeObjectClass(CRATE)
