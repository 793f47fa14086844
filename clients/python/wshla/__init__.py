"""Federates for any HLA 4 RTI, and an RTI that runs inside the process.

`join` gives a `Federate`, which works with names and typed values. `connect` gives an `Ambassador`, which has the
standard services. `find` and `offer` use a server's registry. `wshla.aio` has these for asyncio. `Server` is the RTI.
"""

import sys

from wshla import _types, callbacks, exceptions, records
from wshla._blocking import Ambassador, Federate, Invitations, connect, find, join, offer
from wshla._events import Event
from wshla._native import (
    AttributeHandle,
    DimensionHandle,
    Discovered,
    FederateHandle,
    Found,
    Interaction,
    InteractionClass,
    InteractionClassHandle,
    Invitation,
    Message,
    MessageRetractionHandle,
    Object,
    ObjectClass,
    ObjectClassHandle,
    ObjectInstanceHandle,
    Ownership,
    ParameterHandle,
    Pending,
    Raw,
    RegionHandle,
    Removed,
    Scope,
    Step,
    TransportationTypeHandle,
    Updated,
)
from wshla._native import __version__ as __version__
from wshla._server import Server
from wshla._types import Designator, HlaError, Region, Time
from wshla.callbacks import Callback

# A saved `Federate.state` is a pickle, and may name the classes of `_types` by this module name.
sys.modules["wshla._common"] = _types

__all__ = [
    "Ambassador",
    "AttributeHandle",
    "Callback",
    "Designator",
    "DimensionHandle",
    "Discovered",
    "Event",
    "Federate",
    "FederateHandle",
    "Found",
    "HlaError",
    "Interaction",
    "InteractionClass",
    "InteractionClassHandle",
    "Invitation",
    "Invitations",
    "Message",
    "MessageRetractionHandle",
    "Object",
    "ObjectClass",
    "ObjectClassHandle",
    "ObjectInstanceHandle",
    "Ownership",
    "ParameterHandle",
    "Pending",
    "Raw",
    "Region",
    "RegionHandle",
    "Removed",
    "Scope",
    "Server",
    "Step",
    "Time",
    "TransportationTypeHandle",
    "Updated",
    "callbacks",
    "connect",
    "exceptions",
    "find",
    "join",
    "offer",
    "records",
]
