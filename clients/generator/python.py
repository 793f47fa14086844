"""Writes the Python package's generated files: the services, callbacks, records, exceptions and handles from the
catalogue, and the blocking API from the asyncio one.

`clients/generate` runs this, and then formats the files.
"""

import keyword
import re
import textwrap
from collections.abc import Iterable, Iterator

import unasync  # type: ignore[import-untyped]

from generator.catalogue import (
    CALLBACKS,
    ENUMERATIONS,
    EXCEPTIONS,
    HANDLES,
    RECORDS,
    ROOT,
    SERVICES,
    Argument,
    inside,
    snake_case,
)

PACKAGE = ROOT / "clients" / "python" / "wshla"
#: The annotation for a value that Python receives, where that is not the type's name in the catalogue.
OUTPUT_TYPES = {
    "()": "None",
    "u32": "int",
    "f64": "float",
    "String": "str",
    "Tag": "bytes",
    "Bytes": "bytes",
    "LogicalTime": "Time",
    "LogicalTimeInterval": "Time",
    "TimeQuery": "Time | None",
    "TimeType": "str",
    "Retraction": "Pending",
    "Values<AttributeHandle>": "dict[AttributeHandle, bytes]",
    "Values<ParameterHandle>": "dict[ParameterHandle, bytes]",
}
#: The annotation for a value that Python passes in. The native module accepts more forms of some types than it returns.
INPUT_TYPES = OUTPUT_TYPES | {
    "Tag": "Bytes | str",
    "ObjectClassHandle": "ObjectClassHandle | ObjectClass",
    "InteractionClassHandle": "InteractionClassHandle | InteractionClass",
    "ObjectInstanceHandle": "ObjectInstanceHandle | Object",
    "AttributeHandle": "AttributeHandle | str",
    "ParameterHandle": "ParameterHandle | str",
    "Values<AttributeHandle>": "Mapping[AttributeHandle, Bytes] | Mapping[str, object]",
    "Values<ParameterHandle>": "Mapping[ParameterHandle, Bytes] | Mapping[str, object]",
}
#: The records that only services take. Their fields have input types.
INPUT_RECORDS = {"RtiConfiguration", "Credentials", "AttributeRegions"}
#: The default values of arguments that are not optional in the catalogue, by name.
DEFAULTS = {"passive": "False", "universally": "False", "successfully": "True", "modules": "()", "tag": "b''"}
#: The names that a generated file may use, by the module to import them from.
IMPORTS = {
    "collections.abc": ["Iterable", "Mapping"],
    "dataclasses": ["dataclass"],
    "typing": ["Literal", "Self", "TypeAlias", "final"],
    "wshla._types": ["Bytes", "FomModule", "HlaError", "Time"],
    "wshla._tasks": ["finish"],
    "wshla._native": [*HANDLES, "InteractionClass", "Object", "ObjectClass", "Pending", "Session"],
    "wshla.records": [*ENUMERATIONS, *RECORDS],
}


def identifier(name: str) -> str:
    name = snake_case(name)
    return f"{name}_" if keyword.iskeyword(name) else name


def annotation(of: str, is_input: bool) -> str:
    if item := inside("Option", of):
        return f"{annotation(item, is_input)} | None"
    if item := inside("Vec", of):
        return f"{'Iterable' if is_input else 'list'}[{annotation(item, is_input)}]"
    return (INPUT_TYPES if is_input else OUTPUT_TYPES).get(of, of)


def declaration(argument: Argument, is_input: bool) -> str:
    return f"{identifier(argument.name)}: {annotation(argument.type, is_input)}"


def parameter(argument: Argument) -> str:
    default = "None" if inside("Option", argument.type) else DEFAULTS.get(argument.name)
    return declaration(argument, is_input=True) + (f" = {default}" if default else "")


def docstring(indent: int, *paragraphs: str) -> str:
    margin = " " * indent
    wrapped = [textwrap.fill(text, 114, initial_indent=margin, subsequent_indent=margin) for text in paragraphs]
    text = "\n\n".join(wrapped).lstrip()
    return f'{margin}"""{text}\n{margin}"""' if "\n" in text else f'{margin}"""{text}"""'


def services(is_async: bool) -> Iterator[str]:
    yield "class Services:\n    _session: Session\n"
    for service in SERVICES.values():
        name, result = snake_case(service.variant), annotation(service.result, is_input=False)
        # Those with a default come last.
        parameters = sorted(map(parameter, service.arguments), key=lambda declared: "=" in declared)
        arguments = ", ".join(identifier(given.name) for given in service.arguments) + "," * (len(parameters) == 1)
        call = f'self._session.call("{name}", ({arguments}))'
        call = f"await finish({call})" if is_async else call
        yield f"    {'async ' * is_async}def {name}({', '.join(['self', *parameters])}) -> {result}:"
        yield docstring(8, service.description, f"Raises {', '.join(service.exceptions[2025])}.")
        yield f"        {call}\n" if result == "None" else f"        result: {result} = {call}\n        return result\n"


def callbacks() -> Iterator[str]:
    yield 'class Callback:\n    """What the RTI tells a federate."""\n\n    __slots__ = ()\n'
    for callback in CALLBACKS.values():
        yield f"@dataclass(slots=True)\nclass {callback.variant}(Callback):\n{docstring(4, callback.description)}\n"
        yield from (f"    {declaration(field, is_input=False)}" for field in callback.arguments)


def records() -> Iterator[str]:
    for name, values in ENUMERATIONS.items():
        yield f"{name}: TypeAlias = Literal{values}"
    for name, fields in RECORDS.items():
        yield f"@dataclass(frozen=True, slots=True)\nclass {name}:"
        default = " = ''" * (name == "RtiConfiguration")
        yield from (f"    {declaration(field, is_input=name in INPUT_RECORDS)}{default}" for field in fields)


def exceptions() -> Iterator[str]:
    yield from (f"class {kind.names[2025]}(HlaError): ...\n" for kind in EXCEPTIONS)


def handles() -> Iterator[str]:
    yield "class _Handle:\n    def __new__(cls, encoded: bytes) -> Self: ...\n    def __bytes__(self) -> bytes: ...\n"
    yield from (f"@final\nclass {name}(_Handle): ...\n" for name in sorted(HANDLES))


def write(name: str, summary: str, lines: Iterable[str]) -> None:
    body = "\n".join(lines)
    code = re.sub(r'""".*?"""', "", body, flags=re.DOTALL)
    words = set(re.findall(r"\w+", code)) - set(re.findall(r"^(?:class )?(\w+)", code, flags=re.MULTILINE))
    used = {module: sorted(words.intersection(names)) for module, names in IMPORTS.items()}
    imports = "".join(f"from {module} import {', '.join(names)}\n" for module, names in used.items() if names)
    heading = f'"""{summary} `clients/generate` writes this file from the service catalogue."""'
    (PACKAGE / name).write_text(f"{heading}\n\n{imports}\n{body}\n")


def write_blocking() -> None:
    """Derives _blocking.py from aio.py."""
    source = (PACKAGE / "aio.py").read_text()
    # Each marked line goes, and so does any block that is indented below it.
    code = re.sub(r"^( *).*  # asyncio only\n(\1 .*\n)*", "", source[source.index("\nimport ") :], flags=re.MULTILINE)
    code = re.sub(r"\bfinish\((.*)\)", r"\1", code)
    summary = "Federates whose methods block. Any thread may call them, and other threads run while one waits."
    path = PACKAGE / "_blocking.py"
    path.write_text(f'"""{summary}\n\n`clients/generate` writes this file from aio.py.\n"""\n{code}')
    names = {"IS_ASYNC": "False", "_async_services": "_services"}
    unasync.unasync_files([str(path)], [unasync.Rule(str(PACKAGE), str(PACKAGE), names)])


def main() -> None:
    write("_services.py", "Every service.", services(is_async=False))
    write("_async_services.py", "Every service, for asyncio.", services(is_async=True))
    write("callbacks.py", "Every callback.", callbacks())
    write("records.py", "What services take and return.", records())
    write("exceptions.py", "Every exception.", exceptions())
    write("_handles.pyi", "The types of the native module's handles.", handles())
    write_blocking()


if __name__ == "__main__":
    main()
