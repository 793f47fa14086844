"""The C name of each type, function and constant. `crates/ffi` gives the same types their layout."""

from generator.catalogue import ENUMERATIONS, HANDLES, RECORDS, Argument, inside, snake_case

_TYPES = {
    "bool": "bool",
    "u32": "uint32_t",
    "f64": "double",
    "String": "const char*",
    "FomModule": "const char*",
    "Tag": "wshla_bytes",
    "Bytes": "wshla_bytes",
    "TimeType": "wshla_time_kind",
    "LogicalTime": "wshla_time",
    "LogicalTimeInterval": "wshla_time",
    "TimeQuery": "wshla_time",
    "Retraction": "wshla_handle",
    "Values<AttributeHandle>": "wshla_values",
    "Values<ParameterHandle>": "wshla_values",
    "Vec<DimensionRange>": "wshla_handle",
} | dict.fromkeys(HANDLES, "wshla_handle")
_LISTS = {"wshla_handle": "wshla_handles", "const char*": "wshla_texts"}
#: The types that have a value for "none".
_NULLABLE = {"wshla_handle", "const char*", "wshla_time"}


def c_type(of: str) -> str:
    """For a type of the catalogue."""
    if of in _TYPES:
        return _TYPES[of]
    if of in ENUMERATIONS or of in RECORDS:
        return f"wshla_{snake_case(of)}"
    if item := inside("Vec", of):
        return _LISTS.get(c_type(item), f"{c_type(item)}_list")
    if present := inside("Option", of):
        return c_type(present) if c_type(present) in _NULLABLE else f"const {c_type(present)}*"
    raise KeyError(of)


def c_name(argument: Argument) -> str:
    """For a parameter or a struct's member."""
    return "class_handle" if argument.name == "class" else snake_case(argument.name)


def constant(*parts: str) -> str:
    """`constant("OrderType", "Receive")` is "WSHLA_ORDER_TYPE_RECEIVE"."""
    return "_".join(["WSHLA", *(snake_case(part.replace("RTI", "Rti")).upper() for part in parts)])
