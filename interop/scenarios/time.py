from harness.federate import refused

from .depot import HELLO, LABEL, SHOUT, declare_shouts, share_crate

IN_ORDER = "TimeStamp", "TimeStamp"


def _enable_time_management(ann, bob):
    """Ann regulates Bob."""
    declare_shouts(ann, bob)
    ann.enableTimeRegulation(1.0)
    ann.expect("timeRegulationEnabled", 0.0)
    bob.enableTimeConstrained()
    bob.expect("timeConstrainedEnabled", 0.0)


def roles_and_queries(ann, bob):
    assert (bob.queryGALT(), bob.queryLITS()) == (None, None)
    _enable_time_management(ann, bob)
    with refused("TimeRegulationAlreadyEnabled"):
        ann.enableTimeRegulation(1.0)
    ann.modifyLookahead(2.5)
    assert ann.queryLookahead() == 2.5
    with refused("InvalidLogicalTime"):
        ann.sendInteraction(SHOUT, HELLO, b"", 2.0)
    ann.sendInteraction(SHOUT, HELLO, b"", 3.0)
    ann.timeAdvanceRequest(4.0)
    ann.expect("timeAdvanceGrant", 4.0)
    assert (ann.queryLogicalTime(), bob.queryGALT(), bob.queryLITS()) == (4.0, 6.5, 3.0)
    with refused("LogicalTimeAlreadyPassed"):
        ann.timeAdvanceRequest(3.0)
    ann.disableTimeRegulation()
    assert bob.queryGALT() is None
    bob.disableTimeConstrained()
    bob.expect("receiveInteraction", SHOUT, 3.0, "TimeStamp", "Receive")
    with refused("TimeConstrainedIsNotEnabled"):
        bob.disableTimeConstrained()


def every_kind_of_advance(ann, bob):
    crate = share_crate(ann, bob)
    _enable_time_management(ann, bob)
    ann.sendInteraction(SHOUT, HELLO, b"", 3.0)
    ann.updateAttributeValues(crate, {"Label": b"tea"}, b"", 2.0)
    ann.deleteObjectInstance(crate, b"late", 20.0)
    bob.nextMessageRequest(10.0)
    with refused("InTimeAdvancingState"):
        bob.timeAdvanceRequest(11.0)
    bob.expect_nothing()
    ann.timeAdvanceRequest(7.0)
    ann.expect("timeAdvanceGrant", 7.0)
    bob.expect("reflectAttributeValues", crate, {"Label": b"tea"}, 2.0, *IN_ORDER)
    bob.expect("timeAdvanceGrant", 2.0)
    bob.nextMessageRequestAvailable(10.0)
    bob.expect("receiveInteraction", SHOUT, HELLO, 3.0, *IN_ORDER)
    bob.expect("timeAdvanceGrant", 3.0)
    bob.timeAdvanceRequestAvailable(8.0)
    bob.expect("timeAdvanceGrant", 8.0)
    bob.flushQueueRequest(30.0)
    bob.expect("removeObjectInstance", crate, b"late", 20.0, *IN_ORDER)
    bob.expect("flushQueueGrant" if bob.edition == 2025 else "timeAdvanceGrant", 8.0)


def retraction(ann, bob):
    _enable_time_management(ann, bob)
    unseen, seen = (ann.sendInteraction(SHOUT, HELLO, b"", time) for time in (5.0, 6.0))
    ann.retract(unseen)
    bob.flushQueueRequest(0.5)
    bob.expect("receiveInteraction", SHOUT, 6.0, seen)
    bob.expect("flushQueueGrant" if bob.edition == 2025 else "timeAdvanceGrant", 0.5)
    ann.retract(seen)
    bob.enableAsynchronousDelivery()
    bob.expect("requestRetraction", seen)
    with refused("MessageCanNoLongerBeRetracted"):
        ann.retract(seen)


def receive_order(ann, bob):
    crate = share_crate(ann, bob)
    _enable_time_management(ann, bob)
    ann.changeInteractionOrderType(SHOUT, "Receive")
    ann.changeAttributeOrderType(crate, LABEL, "Receive")
    assert ann.sendInteraction(SHOUT, HELLO, b"", 9.0) is None
    ann.updateAttributeValues(crate, {"Label": b"tea"}, b"", 5.0)
    bob.expect_nothing()
    bob.enableAsynchronousDelivery()
    bob.expect("receiveInteraction", SHOUT, 9.0, "Receive", "Receive")
    bob.expect("reflectAttributeValues", crate, 5.0, "Receive", "Receive")
    bob.disableAsynchronousDelivery()
    ann.sendInteraction(SHOUT, HELLO, b"")
