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


def main() -> None:
    with_arguments = {snake_case(each.variant): each for each in CALLBACKS.values() if each.arguments}
    header = Template((Path(__file__).parent / "wshla.h.in").read_text()).substitute(
        exceptions=constants((constant(kind.variant) for kind in EXCEPTIONS), first=1),
        types="\n\n".join([*enumerations(), *records()]),
        callback_kinds=constants(constant(callback.variant) for callback in CALLBACKS.values()),
        callback_structs="\n\n".join(
            comment(callback.description)
            + "\n"
            + struct(f"wshla_{name}_arguments", map(declaration, callback.arguments))
            for name, callback in with_arguments.items()
        ),
        callback_members="\n".join(f"        wshla_{name}_arguments {name};" for name in with_arguments),
        services="\n\n".join(services()),
    )
    (ROOT / "crates" / "ffi" / "include" / "wshla.h").write_text(header)


main()
