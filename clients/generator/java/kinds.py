"""How each type of the catalogue appears in Java, and how it is written to a request or read from a response."""

from generator.catalogue import ENUMERATIONS, Argument, inside, snake_case

#: Records and enumerations whose name differs in Java.
RENAMED = {
    "FederateSaveStatus": "FederateHandleSaveStatusPair",
    "FederationInfo": "FederationExecutionInformation",
    "MemberInfo": "FederationExecutionMemberInformation",
    "SettingsResult": "AdditionalSettingsResultCode",
    "Retraction": "MessageRetractionReturn",
    "TimeQuery": "TimeQueryReturn",
}
_PLAIN = {
    "()": "void",
    "bool": "boolean",
    "f64": "double",
    "u32": "long",
    "Tag": "byte[]",
    "Joined": "FederateHandle",
    "Vec<String>": "Set<String>",
    "Vec<AttributeRegions>": "AttributeSetRegionSetPairList",
    "Vec<Vec<DimensionRange>>": "RegionHandleSet",
}
#: The expression that reads a response's next word.
WORD = "in.words[in.next++]"
_READ = {"bool": "flag", "f64": "real", "u32": "number", "Tag": "bytes", "String": "text"}


def required(kind: str) -> str:
    """The type without its `Option`."""
    return inside("Option", kind) or kind


def java_type(kind: str, edition: int) -> str:
    kind = required(kind)
    if kind in _PLAIN:
        return _PLAIN[kind]
    if kind == "FomModule":
        return "URL" if edition == 2010 else "String"
    if kind.startswith("LogicalTime") and edition == 2025:
        return kind + ("<?, ?>" if kind == "LogicalTime" else "<?>")
    if item := inside("Vec", kind):
        return java_type(item, edition) + ("Set" if item.endswith(("Handle", "Info")) else "[]")
    if key := inside("Values", kind):
        return f"{key}ValueMap"
    return RENAMED.get(kind, kind)


def java_name(argument: Argument) -> str:
    """`class` is a keyword, so such an argument is named after its type."""
    return argument.name if argument.name != "class" else lower_first(argument.type.removesuffix("Handle"))


def lower_first(name: str) -> str:
    return name[0].lower() + name[1:]


def class_of(interface: str) -> str:
    """wshla's class for one of the standard's handles or collections."""
    return f"{'Handles' if interface.endswith('Handle') else 'Containers'}.{interface}Impl"


def writing(kind: str, name: str, edition: int) -> str:
    """The statement that writes a parameter to `request`."""
    item = inside("Vec", kind)
    module = "MIM" if name == "mim" else "FDD" if edition == 2010 else "FOM"
    if kind in ("bool", "Tag"):
        return f"request.{_READ[kind]}({name});"
    if "FomModule" in kind:
        return f'request.{"modules" if item else "module"}({name}, "{name}", "{module}");'
    if kind.startswith("LogicalTime"):
        return f'Arguments.{"time" if kind == "LogicalTime" else "interval"}(request, {name}, "{name}", session);'
    if kind == "RangeBounds" or item == "AttributeRegions":
        return f'Arguments.{"pairs" if item else "bounds"}(request, {name}, "{name}");'
    if kind.startswith("Values"):
        method = "values"
    elif kind in ENUMERATIONS:
        method = "enumeration"
    else:
        method = ("handle" if "Handle" in kind else "text") + "s" * bool(item)
    return f'request.{method}({name}, "{name}");'


def reading(kind: str, edition: int) -> str:
    """The expression that reads a value from `in`."""
    if present := inside("Option", kind):
        return f"{WORD} != 0 ? {reading(present, edition)} : null"
    if kind in _READ:
        return f"in.{_READ[kind]}()"
    if kind.endswith("Handle") and kind != "FederateHandle":
        return f"new {class_of(kind)}({WORD})"
    if kind in ENUMERATIONS:
        return f"Results.{constant(RENAMED.get(kind, kind))}[(int) {WORD}]"
    return f"Results.{reader_name(kind, edition)}(in)"


def reader_name(kind: str, edition: int) -> str:
    """The method of `Results` that reads a record, a collection, a time or a federate's handle."""
    name = java_type(kind, edition).replace("Set<String>", "names").replace("[]", "Array")
    return lower_first(name.split("<")[0])


def constant(name: str) -> str:
    """`RTIUnableToSave` is RTI_UNABLE_TO_SAVE."""
    return snake_case(name.replace("RTI", "Rti").replace("TimeStamp", "Timestamp")).upper()
