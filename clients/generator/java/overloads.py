"""The Java methods of each service and callback, where they differ from the catalogue's one entry.

A method is written `name(arguments)`, where an empty name is the entry's own. `passive=true` gives an argument a value,
and a name in the singular stands for a list of one. An argument that is left out is absent, empty or false. A prefix
`2010:` or `2025:` limits the method to one edition.

An entry that is not listed has one method with all its arguments. If some of them are optional, it has another without.
"""

import re
from dataclasses import dataclass

from generator.catalogue import Argument, Callback

_ONLY_2025 = re.compile(
    r".*(Directed|Switch$).*|changeDefault.*|.*FederationExecution(Members|DoesNotExist)|federateResigned"
    r"|normalize(ObjectClass|InteractionClass|ObjectInstance)Handle|getAvailableDimensionsForObjectClass|flushQueueGrant"
)
_NO_TAG_IN_2010 = "2010:(object attributes) 2025:(object attributes tag)"
_ONE_ATTRIBUTE_IN_2010 = "2010:(object attribute) 2025:(object attributes)"


def _subscriptions(passive: str, *forms: str) -> str:
    return " ".join(f"({form}) {passive}({form} passive=true)" for form in forms)


def _messages(start: str, middle: str, end: str) -> str:
    """The overloads of a reflection, an interaction or a removal. `info` is 2010's supplemental information."""
    return f"""
        2010:({start} sentOrder {middle} info) 2010:({start} sentOrder {middle} time receivedOrder info)
        2010:({start} sentOrder {middle} time receivedOrder retraction info)
        2025:({start} {middle} {end}) 2025:({start} {middle} {end} time sentOrder receivedOrder retraction)"""


_METHODS = {
    # The template of the ambassador has these.
    "connect": "",
    "createFederationExecution": """
        (federation module) (federation modules) (federation modules timeImplementation)
        2010:(federation modules mim) 2010:(federation modules mim timeImplementation)
        2025:(federation module timeImplementation) 2025:createFederationExecutionWithMIM(federation modules mim)
        2025:createFederationExecutionWithMIM(federation modules mim timeImplementation)""",
    "joinFederationExecution": """
        (federateType federation) (federateType federation modules)
        (name federateType federation) (name federateType federation modules)""",
    "synchronizationPointAchieved": "(label successfully=true) (label successfully)",
    "unpublishObjectClassAttributes": "unpublishObjectClass(class) (class attributes)",
    "unsubscribeObjectClassAttributes": "unsubscribeObjectClass(class) (class attributes)",
    "subscribeObjectClassAttributes": _subscriptions(
        "subscribeObjectClassAttributesPassively", "class attributes", "class attributes rate"
    ),
    "subscribeObjectClassAttributesWithRegions": _subscriptions(
        "subscribeObjectClassAttributesPassivelyWithRegions", "class regions", "class regions rate"
    ),
    "subscribeInteractionClass": _subscriptions("subscribeInteractionClassPassively", "class"),
    "subscribeInteractionClassWithRegions": _subscriptions(
        "subscribeInteractionClassPassivelyWithRegions", "class regions"
    ),
    "subscribeObjectClassDirectedInteractions": """
        (class interactions)
        subscribeObjectClassDirectedInteractionsUniversally(class interactions universally=true)""",
    "reserveMultipleObjectInstanceNames": "2010:reserveMultipleObjectInstanceName(names) 2025:(names)",
    "releaseMultipleObjectInstanceNames": "2010:releaseMultipleObjectInstanceName(names) 2025:(names)",
    "requestInstanceAttributeValueUpdate": "requestAttributeValueUpdate(object attributes tag)",
    "requestClassAttributeValueUpdate": "requestAttributeValueUpdate(class attributes tag)",
    "unconditionalAttributeOwnershipDivestiture": _NO_TAG_IN_2010,
    "attributeOwnershipAcquisitionIfAvailable": _NO_TAG_IN_2010,
    "attributeOwnershipReleaseDenied": _NO_TAG_IN_2010,
    "attributeOwnershipDivestitureIfWanted": _NO_TAG_IN_2010,
    "queryAttributeOwnership": _ONE_ATTRIBUTE_IN_2010,
    # Callbacks. Each overload carries more than the one before it.
    "discoverObjectInstance": "2010:(object class name) (object class name producer)",
    "reflectAttributeValues": _messages("object values tag", "transportation", "producer regions"),
    "receiveInteraction": _messages("class values tag", "transportation", "producer regions"),
    "receiveDirectedInteraction": _messages("class object values tag", "transportation", "producer"),
    "removeObjectInstance": _messages("object tag", "", "producer"),
    "requestDivestitureConfirmation": _NO_TAG_IN_2010,
    "attributeOwnershipUnavailable": _NO_TAG_IN_2010,
    "informAttributeOwnership": "2010:(object attribute federate) 2025:(object attributes federate)",
    "attributeIsNotOwned": _ONE_ATTRIBUTE_IN_2010,
    "attributeIsOwnedByRTI": _ONE_ATTRIBUTE_IN_2010,
}


@dataclass(frozen=True)
class Overload:
    name: str
    parameters: tuple[Argument, ...]
    #: The flags that the method sets.
    flags: frozenset[str]

    def has(self, name: str) -> bool:
        return any(parameter.name == name for parameter in self.parameters)


def _parameter(entry: Callback, name: str) -> Argument:
    types = {argument.name: argument.type for argument in entry.arguments}
    if name == "info":
        return Argument(name, f"Supplemental{re.split('[A-Z]', entry.name)[0].title()}Info")
    return Argument(name, types.get(name) or types[f"{name}s"].removeprefix("Vec<").removesuffix(">"))


def overloads(entry: Callback, edition: int) -> list[Overload]:
    if edition == 2010 and _ONLY_2025.fullmatch(entry.name):
        return []
    if entry.name not in _METHODS:
        shortest = tuple(argument for argument in entry.arguments if not argument.type.startswith("Option<"))
        return [Overload(entry.name, each, frozenset()) for each in dict.fromkeys([shortest, entry.arguments])]
    return [
        Overload(
            name or entry.name,
            tuple(_parameter(entry, word) for word in words.split() if "=" not in word),
            frozenset(re.findall(r"(\w+)=true", words)),
        )
        for only, name, words in re.findall(r"(?:(\d+):)?(\w*)\((.*?)\)", _METHODS[entry.name])
        if only in ("", str(edition))
    ]
