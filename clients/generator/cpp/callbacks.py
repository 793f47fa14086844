"""`callbacks.cpp`, which calls the federate, and `default_callbacks.cpp`, the bodies of NullFederateAmbassador."""

from collections.abc import Iterator
from itertools import groupby

from generator.c.names import c_name, constant
from generator.catalogue import Callback, inside, snake_case
from generator.cpp.editions import Edition
from generator.cpp.layout import listed, source
from generator.cpp.methods import Method, Parameter, callbacks

_REUSED = {
    "AttributeHandleValueMap": "attributes_.of",
    "ParameterHandleValueMap": "parameters_.of",
    "VariableLengthData": "tag",
    "LogicalTime": "time",
}


def _argument(parameter: Parameter, callback: Callback) -> str:
    if parameter.argument is None:
        parts = [f"in.{each.name}" for each in callback.arguments if each.name in ("producer", "regions")]
        return f"supplemental_info<{parameter.type}>({', '.join(parts)})"
    member = f"in.{c_name(parameter.argument)}"
    if parameter.name == "optimisticTime":
        return f"time({member}, 1)"
    if parameter.type in _REUSED:
        return f"{_REUSED[parameter.type]}({member})"
    if parameter.passing.endswith("*"):
        return f"Nullable<{parameter.type}>({member}).get()"
    return f"from_c<{parameter.type}>({member}{'.items[index]' if parameter.is_one_item else ''})"


def _call(method: Method, callback: Callback, indent: int) -> Iterator[str]:
    arguments, margin = [_argument(parameter, callback) for parameter in method.parameters], " " * indent
    if item := next((parameter for parameter in method.parameters if parameter.is_one_item), None):
        yield f"{margin}for (size_t index = 0; index < in.{item.name}s.count; ++index) {{"
        yield listed(f"federate_->{method.name}", arguments, ";", indent + 4)
        yield f"{margin}}}\n{margin}return;"
    else:
        yield listed(f"return federate_->{method.name}", arguments, ";", indent)


def _exact(overloads: list[Method]) -> str:
    """An expression for the overload whose arguments the callback has."""
    expression = "0"
    for number, method in enumerate(overloads[1:], 1):
        earlier = {parameter.name for parameter in overloads[number - 1].parameters}
        added = next(
            parameter.argument
            for parameter in method.parameters
            if parameter.name not in earlier and parameter.argument and inside("Option", parameter.argument.type)
        )
        expression = f"in.{c_name(added)}{'.kind' if added.name == 'time' else ''} ? {number} : {expression}"
    return expression


def _case(overloads: list[Method], first: int) -> Iterator[str]:
    callback = overloads[0].entry
    assert callback
    yield f"    case {constant(callback.variant)}: {{"
    if callback.arguments:
        yield f"        auto const& in = callback.as.{snake_case(callback.variant)};"
    if len(overloads) == 1:
        yield from _call(overloads[0], callback, 8)
    else:
        yield f"        switch (choose_overload(*federate_, {first}, {len(overloads)}, {_exact(overloads)})) {{"
        for number, method in enumerate(overloads):
            yield "        default:" if method is overloads[-1] else f"        case {number}:"
            yield from _call(method, callback, 12)
        yield "        }"
    yield "    }"


def callbacks_source(edition: Edition) -> str:
    methods = callbacks(edition)
    groups = [list(overloads) for _, overloads in groupby(methods, lambda method: method.name)]
    cases = "\n".join(line for overloads in groups for line in _case(overloads, methods.index(overloads[0])))
    switch = f"    switch (callback.kind) {{\n{cases}\n    }}"
    body = f"void Delivery::deliver(wshla_callback const& callback) {{\n{switch}\n}}"
    return source(edition, ['"delivery.h"', '"overloads.h"', '"conversions/results.h"'], body)


def default_callbacks_source(edition: Edition) -> str:
    lines = []
    for name in ("FederateAmbassador", "NullFederateAmbassador"):
        lines += [f"{name}::{name}() = default;", f"{name}::~{name}() noexcept = default;\n"]
    for method in callbacks(edition):
        types = [parameter.type + parameter.passing for parameter in method.parameters]
        lines.append(listed(f"void NullFederateAmbassador::{method.name}", types, " {}"))
    return source(edition, ["<RTI/NullFederateAmbassador.h>"], "\n".join(lines))
