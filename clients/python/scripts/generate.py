"""Writes the package's generated files: the services, callbacks, records, exceptions and handles from the catalogue
in the native module, and the blocking API from the asyncio one.

`clients/generate` runs this, and then formats the files.
"""

import importlib.machinery
import importlib.util
import keyword
import re
import sys
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import unasync  # type: ignore[import-untyped]

PACKAGE = Path(__file__).parents[1] / "wshla"
#: The defaults that do not follow from an argument's type.
DEFAULTS = {"passive": "False", "universally": "False", "successfully": "True", "modules": "()"}
STANDARD_LIBRARY = {
    "collections.abc": ["Iterable", "Mapping"],
    "dataclasses": ["dataclass"],
    "typing": ["Literal", "Self", "TypeAlias", "final"],
}

Catalogue = dict[str, Any]


def load(library: str) -> Any:
    """The native module alone, since the package may not import until its files have been written."""
    loader = importlib.machinery.ExtensionFileLoader("_native", library)
    spec = importlib.machinery.ModuleSpec("_native", loader, origin=library)
    module = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


def identifier(name: str) -> str:
    name = re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", name)
    return f"{name}_" if keyword.iskeyword(name) else name


def docstring(indent: int, *paragraphs: str) -> str:
    margin = " " * indent
    wrapped = [textwrap.fill(text, 114, initial_indent=margin, subsequent_indent=margin) for text in paragraphs]
    text = "\n\n".join(wrapped).lstrip()
    return f'{margin}"""{text}\n{margin}"""' if "\n" in text else f'{margin}"""{text}"""'


def services(catalogue: Catalogue, is_async: bool) -> Iterator[str]:
    yield "class Services:\n    _session: Session\n"
    for name, description, parameters, result, raises in catalogue["services"]:
        defaults = [(identifier(given), of, DEFAULTS.get(given, default)) for given, of, default in parameters]
        required = [f"{given}: {of}" for given, of, default in defaults if default is None]
        optional = [f"{given}: {of} = {default}" for given, of, default in defaults if default is not None]
        arguments = ", ".join(given for given, _, _ in defaults) + "," * (len(defaults) == 1)
        call = f'self._session.call("{name}", ({arguments}))'
        call = f"await finish({call})" if is_async else call
        yield f"    {'async ' * is_async}def {name}({', '.join(['self', *required, *optional])}) -> {result}:"
        yield docstring(8, description, f"Raises {', '.join(raises)}.")
        yield f"        {call}\n" if result == "None" else f"        result: {result} = {call}\n        return result\n"


def callbacks(catalogue: Catalogue) -> Iterator[str]:
    yield 'class Callback:\n    """What the RTI tells a federate."""\n\n    __slots__ = ()\n'
    for name, description, fields in catalogue["callbacks"]:
        yield f"@dataclass(slots=True)\nclass {name}(Callback):\n{docstring(4, description)}\n"
        yield from (f"    {identifier(field)}: {of}" for field, of in fields)


def records(catalogue: Catalogue) -> Iterator[str]:
    for name, values in catalogue["enumerations"]:
        yield f"{name}: TypeAlias = Literal{values}"
    for name, fields in catalogue["records"]:
        yield f"@dataclass(frozen=True, slots=True)\nclass {name}:"
        yield from (f"    {field}: {of}" + " = ''" * (name == "RtiConfiguration") for field, of in fields)


def exceptions(catalogue: Catalogue) -> Iterator[str]:
    yield from (f"class {name}(HlaError): ...\n" for name in catalogue["exceptions"])


def handles(native: Any) -> Iterator[str]:
    yield "class _Handle:\n    def __new__(cls, encoded: bytes) -> Self: ...\n    def __bytes__(self) -> bytes: ...\n"
    yield from (f"@final\nclass {name}(_Handle): ...\n" for name in dir(native) if name.endswith("Handle"))


def write(name: str, summary: str, lines: Iterable[str], modules: dict[str, list[str]]) -> None:
    body = "\n".join(lines)
    code = re.sub(r'""".*?"""', "", body, flags=re.DOTALL)
    words = set(re.findall(r"\w+", code)) - set(re.findall(r"^(?:class )?(\w+)", code, flags=re.MULTILINE))
    used = {module: sorted(words.intersection(names)) for module, names in modules.items()}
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


def main(library: str) -> None:
    native = load(library)
    catalogue = native.catalogue()
    modules = STANDARD_LIBRARY | {
        "wshla._types": ["Bytes", "FomModule", "HlaError", "Time"],
        "wshla._tasks": ["finish"],
        "wshla._native": dir(native),
        "wshla.records": [name for name, _ in catalogue["enumerations"] + catalogue["records"]],
    }
    write("_services.py", "Every service.", services(catalogue, is_async=False), modules)
    write("_async_services.py", "Every service, for asyncio.", services(catalogue, is_async=True), modules)
    write("callbacks.py", "Every callback.", callbacks(catalogue), modules)
    write("records.py", "What services take and return.", records(catalogue), modules)
    write("exceptions.py", "Every exception.", exceptions(catalogue), modules)
    write("_handles.pyi", "The types of the native module's handles.", handles(native), STANDARD_LIBRARY)
    write_blocking()


if __name__ == "__main__":
    main(*sys.argv[1:])
