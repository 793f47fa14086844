"""What a federate needs to read the MOM."""

import struct

FEDERATE = "HLAobjectRoot.HLAmanager.HLAfederate"
IDENTITY = {"HLAfederateName", "HLAfederateType", "HLAfederateHandle"}


def unicode_string(text):
    return struct.pack(">i", len(text)) + text.encode("utf-16-be")


def values_among(others):
    [values] = [other for other in others if isinstance(other, dict)]
    return values


def find_bob(ann):
    """The object that stands for Bob, and the parameter that names him."""
    ann.subscribeObjectClassAttributes(FEDERATE, IDENTITY)
    members = {}
    for member in [ann.expect("discoverObjectInstance", FEDERATE)[0] for _ in range(2)]:
        ann.requestObjectInstanceAttributeValueUpdate(member, IDENTITY, b"")
        values = values_among(ann.expect("reflectAttributeValues", member))
        members[values["HLAfederateName"], values["HLAfederateType"]] = member, values["HLAfederateHandle"]
    assert members.keys() == {
        (unicode_string("ann"), unicode_string("packer")),
        (unicode_string("bob"), unicode_string("loader")),
    }
    member, handle = members[unicode_string("bob"), unicode_string("loader")]
    return member, {"HLAfederate": handle}
