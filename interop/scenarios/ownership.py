from harness.federate import refused

from .depot import BOTH, CRATE, LABEL, share_crate


def _share_with_second_publisher(ann, bob):
    crate = share_crate(ann, bob)
    with refused("ObjectClassNotPublished"):
        bob.attributeOwnershipAcquisition(crate, LABEL, b"")
    bob.publishObjectClassAttributes(CRATE, LABEL)
    return crate


def the_owner_lets_go(ann, bob):
    crate = _share_with_second_publisher(ann, bob)
    ann.unconditionalAttributeOwnershipDivestiture(crate, LABEL)
    bob.expect("requestAttributeOwnershipAssumption", crate, LABEL)
    ann.queryAttributeOwnership(crate, "Label")
    ann.expect("attributeIsNotOwned", crate, "Label")
    bob.attributeOwnershipAcquisitionIfAvailable(crate, LABEL)
    bob.expect("attributeOwnershipAcquisitionNotification", crate, LABEL)
    ann.queryAttributeOwnership(crate, "Label")
    ann.expect("informAttributeOwnership", crate, "Label", "bob")
    assert [federate.isAttributeOwnedByFederate(crate, "Label") for federate in (ann, bob)] == [False, True]
    with refused("AttributeNotOwned"):
        ann.updateAttributeValues(crate, {"Label": b"mine"}, b"")


def the_owner_negotiates(ann, bob):
    crate = _share_with_second_publisher(ann, bob)
    ann.negotiatedAttributeOwnershipDivestiture(crate, LABEL, b"offer")
    bob.expect("requestAttributeOwnershipAssumption", crate, LABEL, b"offer")
    with refused("AttributeAlreadyBeingDivested"):
        ann.negotiatedAttributeOwnershipDivestiture(crate, LABEL, b"")
    bob.attributeOwnershipAcquisition(crate, LABEL, b"")
    ann.expect("requestDivestitureConfirmation", crate, LABEL)
    ann.confirmDivestiture(crate, LABEL, b"yours")
    bob.expect("attributeOwnershipAcquisitionNotification", crate, LABEL, b"yours")

    bob.negotiatedAttributeOwnershipDivestiture(crate, LABEL, b"back")
    ann.expect("requestAttributeOwnershipAssumption", crate, LABEL, b"back")
    bob.cancelNegotiatedAttributeOwnershipDivestiture(crate, LABEL)
    ann.attributeOwnershipAcquisitionIfAvailable(crate, LABEL)
    ann.expect("attributeOwnershipUnavailable", crate, LABEL)


def another_asks(ann, bob):
    crate = _share_with_second_publisher(ann, bob)

    def ask(tag):
        bob.attributeOwnershipAcquisition(crate, LABEL, tag)
        ann.expect("requestAttributeOwnershipRelease", crate, LABEL, tag)

    ask(b"please")
    ann.attributeOwnershipReleaseDenied(crate, LABEL)
    bob.expect("attributeOwnershipUnavailable", crate, LABEL)
    ask(b"again")
    bob.cancelAttributeOwnershipAcquisition(crate, LABEL)
    bob.expect("confirmAttributeOwnershipAcquisitionCancellation", crate, LABEL)
    ask(b"at last")
    assert ann.attributeOwnershipDivestitureIfWanted(crate, BOTH) == LABEL
    bob.expect("attributeOwnershipAcquisitionNotification", crate, LABEL)
    with refused("AttributeAcquisitionWasNotRequested"):
        ann.cancelAttributeOwnershipAcquisition(crate, LABEL)
