from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from string import Template
from textwrap import fill

from generator.c.names import c_name, c_type, constant
from generator.catalogue import (
    CALLBACKS,
    ENUMERATIONS,
    EXCEPTIONS,
    RECORDS,
    ROOT,
    SERVICES,
    Argument,
    Callback,
    Service,
    inside,
    snake_case,
)

WIDTH = 120


def comment(text: str) -> str:
    return fill(f"{text} */", WIDTH, initial_indent="/* ", subsequent_indent=" * ")


def constants(names: Iterable[str], first: int = 0) -> str:
    return ",\n".join(f"    {name} = {number}" for number, name in enumerate(names, first))


def declaration(argument: Argument) -> str:
    return f"{c_type(argument.type)} {c_name(argument)}"


def struct(name: str, members: Iterable[str]) -> str:
    return f"typedef struct {name} {{\n{''.join(f'    {member};{chr(10)}' for member in members)}}} {name};"


def enumerations() -> Iterator[str]:
    for name, values in ENUMERATIONS.items():
        yield f"typedef int32_t {c_type(name)};\nenum {{\n{constants(constant(name, value) for value in values)}\n}};"


def records() -> Iterator[str]:
    entries = [*SERVICES.values(), *CALLBACKS.values()]
    listed = {inside("Vec", argument.type) for entry in entries for argument in entry.arguments}
    # A sent region's ranges are read through its handle.
    for name in (name for name in RECORDS if name != "DimensionRange"):
        yield struct(c_type(name), map(declaration, RECORDS[name]))
        if name in listed:
            yield struct(c_type(f"Vec<{name}>"), [f"const {c_type(name)}* items", "size_t count"])


def function(service: Service) -> str:
    result = [] if service.result == "()" else [f"{c_type(service.result)}* result"]
    parameters = ["wshla_ambassador* rti", *map(declaration, service.arguments), *result]
    unbroken = ", ".join(parameter.replace(" ", "\0") for parameter in parameters)
    signature = fill(f"wshla_status wshla_{snake_case(service.variant)}({unbroken});", WIDTH, subsequent_indent="    ")
    optional = [c_name(argument) for argument in service.arguments if inside("Option", argument.type)]
    description = service.description + (f" Optional: {', '.join(optional)}." if optional else "")
    return comment(description) + "\n" + signature.replace("\0", " ")


def services() -> Iterator[str]:
    for group, members in groupby(SERVICES.values(), lambda service: service.group):
        yield f"/* ---- {snake_case(group).replace('_', ' ').capitalize()} ---- */"
        yield from map(function, members)


def message_parts(entries: Iterable[Callback], suffix: str, constant_prefix: tuple[str, ...] = ()) -> dict[str, str]:
    """The constants, the structs of arguments and the union's members, for callbacks or for calls."""
    entries = list(entries)
    with_arguments = {snake_case(each.variant): each for each in entries if each.arguments}
    return {
        "kinds": constants(constant(*constant_prefix, each.variant) for each in entries),
        "structs": "\n\n".join(
            comment(each.description) + "\n" + struct(f"wshla_{name}_{suffix}", map(declaration, each.arguments))
            for name, each in with_arguments.items()
        ),
        "members": "\n".join(f"        wshla_{name}_{suffix} {name};" for name in with_arguments),
    }


def write_header(name: str, parts: dict[str, str]) -> None:
    template = Template((Path(__file__).parent / f"{name}.in").read_text())
    (ROOT / "crates" / "ffi" / "include" / name).write_text(template.substitute(parts))


def main() -> None:
    parts = {
        "exceptions": constants((constant(kind.variant) for kind in EXCEPTIONS), first=1),
        "types": "\n\n".join([*enumerations(), *records()]),
        "services": "\n\n".join(services()),
    }
    write_header("wshla.h", parts | message_parts(CALLBACKS.values(), "arguments"))
    write_header("wshla_adapter.h", message_parts(SERVICES.values(), "call", ("Call",)))


main()
