"""The adapter's generated code, which is the library's in reverse: it calls a 2010 ambassador and takes callbacks."""

from collections.abc import Iterator

from generator.c.names import c_name, c_type, constant
from generator.catalogue import SERVICES, Service, inside, snake_case
from generator.cpp.editions import Edition
from generator.cpp.layout import listed, signature, source
from generator.cpp.methods import Method, Parameter, callbacks, services

_TIMES = {"LogicalTime": "time", "LogicalTimeInterval": "interval"}


def _is_optional(parameter: Parameter) -> bool:
    """Whether the overload fits only the calls that have this argument."""
    return bool(parameter.argument and inside("Option", parameter.argument.type) and parameter.default is None)


def _argument(parameter: Parameter) -> str:
    if parameter.argument is None:
        return "result"
    member = f"in.{c_name(parameter.argument)}"
    if parameter.type == "bool":
        return f"!{member}" if parameter.name == "active" else member
    if parameter.type in _TIMES:
        return f"times.{_TIMES[parameter.type]}({member})"
    if parameter.is_one_item:
        member += ".items[index]"
    return (
        f"from_c<{parameter.type}>({'*' if c_type(parameter.argument.type).startswith('const wshla') else ''}{member})"
    )


def _result(method: Method, service: Service, value: str) -> str:
    result = c_type(service.result)
    if service.result.startswith("Vec<"):
        value = f"out.list<{result}>({value})"
    elif service.result == "Joined":
        value = f"joined(rti, times, {value})"
    elif (method.returns not in ("bool", "double", "unsigned long") and method.returns != "void") or value == "result":
        value = f"out({value})"
    return f"return out.pointer<{result}>({value});"


def _statements(method: Method, service: Service, indent: int) -> Iterator[str]:
    margin, arguments = " " * indent, [_argument(parameter) for parameter in method.parameters]
    target = next((parameter for parameter in method.parameters if parameter.name == "result"), None)
    if target and target.type in _TIMES:
        yield f"{margin}auto& result = times.{_TIMES[target.type]}();"
    elif target:
        yield f"{margin}{target.type} result;"
    if item := next((parameter for parameter in method.parameters if parameter.is_one_item), None):
        yield f"{margin}for (size_t index = 0; index < in.{item.name}s.count; ++index) {{"
        yield listed(f"rti.{method.name}", arguments, ";", indent + 4)
        yield f"{margin}}}"
    else:
        kept = "" if method.returns == "void" else "auto const returned = "
        yield listed(f"{kept}rti.{method.name}", arguments, ";", indent)
    if service.result == "()":
        yield f"{margin}return nullptr;"
    elif service.result == "TimeQuery":
        yield f"{margin}return out.pointer(returned ? out(result) : wshla_time{{}});"
    else:
        yield margin + _result(method, service, "result" if target else "0" if method.returns == "void" else "returned")


def _condition(method: Method) -> str:
    if method.name.endswith("Switch"):
        return "in.value" if method.name.startswith("enable") else ""
    optional = [parameter.argument for parameter in method.parameters if parameter.argument and _is_optional(parameter)]
    return " && ".join(f"in.{c_name(each)}{'.kind' if each.name == 'time' else ''}" for each in optional)


def _case(service: Service, overloads: list[Method]) -> Iterator[str]:
    yield f"    case {constant('Call', service.variant)}: {{"
    if service.arguments:
        yield f"        auto const& in = call.as.{snake_case(service.variant)};"
    for method in overloads:
        if condition := _condition(method):
            yield from (f"        if ({condition}) {{", *_statements(method, service, 12), "        }")
    # Of the overloads that fit any call, the last takes the most.
    yield from _statements([method for method in overloads if not _condition(method)][-1], service, 8)
    yield "    }"


def calls_source(edition: Edition) -> str:
    methods, lines = services(edition), list[str]()
    for service in SERVICES.values():
        if overloads := [method for method in methods if method.entry is service]:
            lines += _case(service, overloads)
        elif service.name != "connect":
            lines.append(f"    case {constant('Call', service.variant)}:")
            lines.append(
                f'        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks {service.name}");'
            )
    cases = "\n".join(lines)
    return source(
        edition,
        ['"calls.h"', '"conversions/results.h"'],
        f"""void const* make_call(RTIambassador& rti, Times& times, wshla_call const& call, Arguments& out) {{
    switch (call.service) {{
{cases}
    default:
        throw RTIinternalError(L"the service is unknown");
    }}
}}""",
    )


def _assignments(parameter: Parameter, method: Method) -> Iterator[str]:
    name = parameter.variable
    if parameter.argument is None:
        yield "if (info.hasProducingFederate) out.producer = in(info.producingFederate);"
        if method.name != "removeObjectInstance":
            yield "if (info.hasSentRegions) out.regions = in.pointer(in.list<wshla_handles>(info.sentRegions));"
    elif parameter.argument.type.startswith(("Vec<", "Values<")):
        items = f"std::array{{{name}}}" if parameter.is_one_item else name
        yield f"out.{c_name(parameter.argument)} = in.list<{c_type(parameter.argument.type)}>({items});"
    else:
        yield f"out.{c_name(parameter.argument)} = in({name});"


def _override(method: Method) -> str:
    assert method.entry
    lines = [f"wshla_callback callback{{{constant(method.entry.variant)}, {{}}}};"]
    if method.parameters:
        lines += ["Arguments in;", f"auto& out = callback.as.{snake_case(method.entry.variant)} = {{}};"]
        lines += [line for parameter in method.parameters for line in _assignments(parameter, method)]
    body = "".join(f"\n        {line}" for line in [*lines, "deliver(callback);"])
    return f"{signature(method, after=' override {', indent=4)}{body}\n    }}"


def federate_header(edition: Edition) -> str:
    overrides = "\n\n".join(map(_override, callbacks(edition)))
    return "#pragma once\n" + source(
        edition,
        ['"calls.h"', "<RTI/FederateAmbassador.h>"],
        f"""/// Hands each callback to the C library.
class Federate final : public FederateAmbassador {{
public:
{overrides}
}};""",
    )
