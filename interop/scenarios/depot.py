"""The federation in which the scenarios are set."""

from pathlib import Path

FOM = Path(__file__).with_suffix(".xml")
CRATE = "HLAobjectRoot.Crate"
SHOUT = "HLAinteractionRoot.Shout"
LABEL, WEIGHT = {"Label"}, {"Weight"}
BOTH = LABEL | WEIGHT
HELLO = {"Text": b"\0hello\xff"}


def create_and_join(ann, bob, *modules, time="HLAfloat64Time"):
    ann.createFederationExecution("depot", [FOM, *modules], None, time)
    assert ann.joinFederationExecution("ann", "packer", "depot", []) == "ann"
    assert bob.joinFederationExecution("bob", "loader", "depot", []) == "bob"


def share_crate(ann, bob):
    """Ann registers a crate, and Bob discovers it."""
    ann.publishObjectClassAttributes(CRATE, BOTH)
    bob.subscribeObjectClassAttributes(CRATE, BOTH)
    crate = ann.registerObjectInstance(CRATE)
    bob.expect("discoverObjectInstance", crate, CRATE, crate, "ann")
    return crate


def named_things(crate):
    """One of each kind: the kind, its class if it needs one, and its name."""
    return [
        ("Federate", "ann"),
        ("ObjectClass", CRATE),
        ("ObjectInstance", crate),
        ("Attribute", CRATE, "Weight"),
        ("InteractionClass", SHOUT),
        ("Parameter", SHOUT, "Text"),
        ("Dimension", "Aisle"),
    ]


def declare_shouts(ann, bob):
    ann.publishInteractionClass(SHOUT)
    bob.subscribeInteractionClass(SHOUT)


def exchange_shouts(ann, bob):
    """Both join a new federation, and Bob hears Ann."""
    create_and_join(ann, bob)
    declare_shouts(ann, bob)
    ann.sendInteraction(SHOUT, HELLO, b"")
    bob.expect("receiveInteraction", SHOUT, HELLO)


def all_expect(federates, *callback):
    for federate in federates:
        federate.expect(*callback)
