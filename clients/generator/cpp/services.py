"""`services.h`: each service as a call of the C library."""

from generator.c.names import c_type, constant
from generator.catalogue import Argument, Service, inside, snake_case
from generator.cpp.editions import Edition
from generator.cpp.layout import listed, signature, source
from generator.cpp.methods import Method, Parameter, services


def _argument(argument: Argument, parameter: Parameter | None) -> str:
    if parameter is None:
        return "{}"
    name, present = parameter.variable, inside("Option", argument.type) or argument.type
    if parameter.type == "bool":
        return f"!{name}" if name == "active" else name
    if parameter.default == 'L""' or name == "mim":
        return f"in.unless_empty({name})"
    if not present.startswith(("Vec<", "Values<")):
        return f"in({name})"
    items = name if parameter.name == argument.name else f"std::array{{{name}}}"
    converted = f"in.list<{c_type(present)}>({items})"
    return converted if present == argument.type else f"in.pointer({converted})"


def _use_of_result(method: Method, service: Service) -> str | None:
    target = next((parameter for parameter in method.parameters if parameter.name == "result"), None)
    if target and c_type(service.result) == "wshla_time":
        return f"{'return ' if method.returns == 'bool' else ''}store_result(result, out);"
    if target:
        return f"result = from_c<{target.type}>(out);"
    if method.returns == "void":
        return None
    return "return out;" if service.result in ("bool", "u32", "f64") else f"return from_c<{method.returns}>(out);"


def _body(method: Method) -> list[str]:
    service = method.entry
    if not isinstance(service, Service):
        return [f"        return from_c<{method.returns}>(decode_handle(encoded));"]
    if method.name.endswith("Switch") and method.name != service.name:
        which, value = constant(service.name.removeprefix("set")), str(method.name.startswith("enable")).lower()
        return [listed("check(wshla_change_advisory_switch", ["rti_", which, value], ");", 8)]
    given = {parameter.argument: parameter for parameter in method.parameters}
    arguments = ["rti_", *(_argument(argument, given.get(argument)) for argument in service.arguments)]
    lines = ["        Arguments in;"] if any(text.startswith("in") for text in arguments) else []
    use = _use_of_result(method, service)
    if use:
        lines.append(f"        {c_type(service.result)} out{{}};")
    if service.result != "()":
        arguments.append("&out" if use else "nullptr")
    lines.append(listed(f"check(wshla_{snake_case(service.variant)}", arguments, ");", 8))
    return [*lines, f"        {use}"] if use else lines


def services_header(edition: Edition) -> str:
    methods = "\n\n".join(
        "\n".join([signature(method, after=" override {", defaults=False, indent=4), *_body(method), "    }"])
        for method in services(edition)
        if method.entry or method.name.startswith("decode")
    )
    return "#pragma once\n" + source(
        edition,
        ['"conversions/arguments.h"', '"conversions/results.h"', '"status.h"', "<RTI/RTIambassador.h>"],
        f"""/// The services that only convert their arguments and results.
class Services : public RTIambassador {{
protected:
    explicit Services(wshla_ambassador* rti) : rti_(rti) {{}}

    wshla_ambassador* const rti_;

public:
{methods}
}};""",
    )
