from typing import TypeAlias

from wshla._native import Discovered, Interaction, Ownership, Removed, Scope, Updated
from wshla.callbacks import Callback

#: What a federate learns from the others. Anything but the first six is the standard's callback.
Event: TypeAlias = Discovered | Updated | Removed | Interaction | Ownership | Scope | Callback
