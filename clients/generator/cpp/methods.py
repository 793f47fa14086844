"""Reads the tables of methods, and gives each method its C++ types.

A row is one overload. It may start with the only edition that has it.

    name                  takes all the arguments of the catalogue's entry, in order
    name(a, b)            takes only these
    name ... is entry     has another name in the catalogue
    name ... const        is a const method
    manual text: C++      is implemented by hand. The text describes it, or names the entry whose description fits
    decode Handle         decodes that kind of handle

A parameter is an argument of the entry, or one of these:

    active                the opposite of `passive`
    attribute, module     one item of `attributes` or `modules`
    info                  `producer` and `regions` in one record
    result                receives the service's result

After a parameter, `=` gives it a default, `&` passes it by reference, `!` by value, and `*` by a pointer that may be
null.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from generator.catalogue import CALLBACKS, SERVICES, Argument, Callback, Service, inside
from generator.cpp.editions import Edition

_TYPES = {
    "String": "std::wstring",
    "FomModule": "std::wstring",
    "Tag": "VariableLengthData",
    "f64": "double",
    "u32": "unsigned long",
    "Joined": "FederateHandle",
    "Retraction": "MessageRetractionHandle",
    "TimeQuery": "LogicalTime",
    "Values<AttributeHandle>": "AttributeHandleValueMap",
    "Values<ParameterHandle>": "ParameterHandleValueMap",
    "Vec<String>": "std::set<std::wstring>",
    "Vec<FomModule>": "std::vector<std::wstring>",
    "Vec<AttributeRegions>": "AttributeHandleSetRegionHandleSetPairVector",
    "Vec<FederationInfo>": "FederationExecutionInformationVector",
    "Vec<MemberInfo>": "FederationExecutionMemberInformationVector",
    "Vec<FederateSaveStatus>": "FederateHandleSaveStatusPairVector",
    "Vec<FederateRestoreStatus>": "FederateRestoreStatusVector",
    "Vec<Vec<DimensionRange>>": "RegionHandleSet",
}
_DEFAULTS = {
    "active": "true",
    "successfully": "true",
    "universally": "false",
    "rate": 'L""',
    "timeImplementation": 'L""',
    "modules": "std::vector<std::wstring>()",
}


@dataclass(frozen=True)
class Parameter:
    #: As the table names it.
    name: str
    #: The C++ type, without `const&` or the like.
    type: str
    #: What follows the type: `` (by value), ` const&`, ` const*` or `&`.
    passing: str
    #: The catalogue's argument that it stands for. `info` and `result` have none.
    argument: Argument | None
    default: str | None = None

    @property
    def variable(self) -> str:
        return "classHandle" if self.name == "class" else self.name

    @property
    def is_one_item(self) -> bool:
        """Whether it is one item of the catalogue's list."""
        return self.argument is not None and self.argument.name == f"{self.name}s"


@dataclass(frozen=True)
class Method:
    name: str
    description: str
    returns: str
    #: Each parameter's declaration, with its default.
    declarations: tuple[str, ...]
    const: bool = False
    #: The catalogue's entry, and the parameters that stand for its arguments. Other methods have neither.
    entry: Callback | None = None
    parameters: tuple[Parameter, ...] = ()


def cpp_type(of: str, edition: Edition) -> str:
    of = inside("Option", of) or of
    if of == "TransportationTypeHandle" and edition.year == 2010:
        return "TransportationType"
    item = inside("Vec", of)
    return _TYPES.get(of, f"{item}Set" if item else of)


def _parameter(written: str, entry: Callback, edition: Edition) -> Parameter:
    name, mark = written.rstrip("=&!*"), written[-1]
    if name == "result":
        assert isinstance(entry, Service)
        return Parameter(name, cpp_type(entry.result, edition), "&", None)
    if name == "info":
        verb = re.split("[A-Z]", entry.name)[0].capitalize()
        return Parameter(name, f"Supplemental{verb}Info", "", None)
    arguments = {argument.name: argument for argument in entry.arguments}
    argument = arguments.get(name) or arguments["passive" if name == "active" else f"{name}s"]
    one_item = inside("Vec", argument.type) if argument.name == f"{name}s" else None
    kind = cpp_type(one_item or argument.type, edition)
    small = kind == "bool" or kind in edition.enumerations or (edition.year == 2010 and kind in edition.handles)
    passing = {"&": " const&", "!": "", "*": " const*"}.get(mark, "" if small else " const&")
    return Parameter(name, kind, passing, argument, _DEFAULTS[name] if mark == "=" else None)


def _returns(entry: Callback, parameters: tuple[Parameter, ...], edition: Edition) -> str:
    names = {parameter.name for parameter in parameters}
    if not isinstance(entry, Service) or entry.result == "()" or (entry.result == "Retraction" and "time" not in names):
        return "void"
    if "result" in names:
        return "bool" if entry.result == "TimeQuery" else "void"
    return cpp_type(entry.result, edition)


def _method(row: str, entries: Mapping[str, Callback], edition: Edition) -> Method:
    if found := re.fullmatch(r"decode (\w+)", row):
        description = "Returns the handle that these bytes encode, such as a value from the MOM."
        return Method(f"decode{found[1]}", description, found[1], ("VariableLengthData const& encoded",), const=True)
    if found := re.fullmatch(r"manual (.+?): (\S+) (\w+)\((.*)\)( const)?", row):
        text, returns, name, listed, const = found.groups()
        description = entries[text].description if text in entries else f"{text}."
        return Method(name, description, returns, tuple(filter(None, listed.split(", "))), bool(const))
    found = re.fullmatch(r"(\w+)(?:\((.*)\))?(?: is (\w+))?( const)?", row)
    assert found, row
    name, listed, other_name, const = found.groups()
    entry = entries[other_name or name]
    written = [argument.name for argument in entry.arguments] if listed is None else filter(None, listed.split(", "))
    parameters = tuple(_parameter(text, entry, edition) for text in written)
    declarations = tuple(
        f"{each.type}{each.passing} {each.variable}" + (f" = {each.default}" if each.default else "")
        for each in parameters
    )
    returns = _returns(entry, parameters, edition)
    return Method(name, entry.description, returns, declarations, bool(const), entry, parameters)


def _table(name: str, entries: Mapping[str, Callback], edition: Edition) -> list[Method]:
    rows = (Path(__file__).parent / name).read_text().splitlines()
    rows = [row.removeprefix(f"{edition.year} ") for row in rows]
    return [_method(row, entries, edition) for row in rows if row[:1].isalpha()]


def services(edition: Edition) -> list[Method]:
    return _table("services.txt", SERVICES, edition)


def callbacks(edition: Edition) -> list[Method]:
    return _table("callbacks.txt", CALLBACKS, edition)
