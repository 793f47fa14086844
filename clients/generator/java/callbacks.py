"""FederateAmbassador, its empty implementation, and the class that runs a federate's callbacks."""

from itertools import pairwise

from generator.catalogue import CALLBACKS, Argument, Callback
from generator.java.kinds import java_name, java_type, reading
from generator.java.overloads import Overload, overloads
from generator.java.source import api, block, members, type_block, write, write_template

#: What a parameter gets when the message lacks its value, where that is not null.
_FALLBACKS = {"producer": "NO_FEDERATE", "rate": '""', "time": "initialTime()"}
#: The callbacks that answer no request of the federate that gets them.
_FROM_OTHER_FEDERATES = "discover", "reflect", "receive", "remove"


def _head(overload: Overload, edition: int) -> str:
    parameters = ", ".join(f"{java_type(each.type, edition)} {java_name(each)}" for each in overload.parameters)
    return f"void {overload.name}({parameters}) throws FederateInternalError"


def _value(callback: Callback, parameter: Argument, edition: int) -> str:
    name = java_name(parameter)
    if name == "info":
        return f"new Supplement(producer, {'null' if callback.name == 'removeObjectInstance' else 'regions'})"
    # In HLA 4, only the MOM's messages lack a producer, and there it is null.
    if name in _FALLBACKS and parameter.type.startswith("Option<") and (name, edition) != ("producer", 2025):
        return f"{name} == null ? {_FALLBACKS[name]} : {name}"
    return name


def _call(callback: Callback, overload: Overload, edition: int) -> str:
    call = f"ambassador.{overload.name}({', '.join(_value(callback, each, edition) for each in overload.parameters)});"
    if overload.has("attribute") and any(argument.name == "attributes" for argument in callback.arguments):
        return block("for (AttributeHandle attribute : attributes)", call)
    return call


def _exact(choices: list[Overload]) -> str:
    """The expression for the position of the overload that carries all that the message has."""
    expression = "0"
    for position, (shorter, longer) in enumerate(pairwise(choices), 1):
        added = next(each.name for each in longer.parameters if not shorter.has(each.name))
        expression = f"{added} != null ? {position} : {expression}"
    return expression


def _runner(callback: Callback, choices: list[Overload], edition: int) -> str:
    calls = [_call(callback, overload, edition) for overload in choices]
    statements = []
    for argument in callback.arguments:
        name, value = java_name(argument), reading(argument.type, edition)
        is_used = name != "tag" or any(overload.has(name) for overload in choices)
        statements.append(f"{java_type(argument.type, edition)} {name} = {value};" if is_used else f"{value};")
    if not callback.name.startswith(_FROM_OTHER_FEDERATES):
        statements.append("session.awaitRequests();")
    if callback.name in ("reflectAttributeValues", "receiveDirectedInteraction"):
        statements.append(block("if (in.isForgotten(object))", "return;"))
    if len(calls) > 1:
        statements.append(f"int overload = {callback.name}Overloads[{_exact(choices)}];")
        branches = [block(f"if (overload == {position})", call) for position, call in enumerate(calls[:-1])]
        calls = [" else ".join(branches) + block(" else", calls[-1])]
    if callback.name == "removeObjectInstance":
        calls = [block("try", *calls) + block(" finally", "session.rti().endRemoval();")]
    return block(
        f"private void {callback.name}(Response in) throws FederateInternalError, Refusal", *statements, *calls
    )


def _choice(callback: Callback, choices: list[Overload], edition: int) -> str:
    """The statement that chooses among the overloads for one federate."""

    def classes(overload: Overload) -> str:
        names = (java_type(each.type, edition).split("<")[0] for each in overload.parameters)
        return ", ".join(f"{'FederateAmbassador.' * name.startswith('Supplemental')}{name}.class" for name in names)

    arrays = ", ".join(f"new Class<?>[] {{{classes(overload)}}}" for overload in choices)
    return f'{callback.name}Overloads = overloads.choose("{callback.name}", {arrays});'


def _write_dispatcher(edition: int, offered: dict[Callback, list[Overload]]) -> None:
    several = {callback: choices for callback, choices in offered.items() if len(choices) > 1}
    cases = (f"case {list(CALLBACKS).index(each.name)}:\n    {each.name}(in);\n    break;" for each in offered)
    write_template(
        edition,
        "$wshla",
        "Dispatcher",
        names=", ".join(f'"{name}"' for name in CALLBACKS),
        fields=members("\n".join(f"private final int[] {callback.name}Overloads;" for callback in several)),
        choices=members(members("\n".join(_choice(*pair, edition) for pair in several.items()))),
        cases=members(members(members("\n".join(cases)))),
        runners=members(*(_runner(*pair, edition) for pair in offered.items())),
    )


def generate(edition: int) -> None:
    offered = {callback: choices for callback in CALLBACKS.values() if (choices := overloads(callback, edition))}
    heads = [(callback, _head(overload, edition)) for callback, choices in offered.items() for overload in choices]
    declarations = (f"/** {callback.description} */\n{head};" for callback, head in heads)
    write_template(edition, "$api", "FederateAmbassador", methods=members(*declarations))
    head = "/** A FederateAmbassador that does nothing. Extend it, and override the callbacks that you need. */\n"
    head += '@SuppressWarnings("rawtypes")\n' * (edition == 2010)
    head += "public class NullFederateAmbassador implements FederateAmbassador"
    bodies = (block(f"@Override\npublic {method}") for _, method in heads)
    write(api(edition), "NullFederateAmbassador", type_block(head, *bodies))
    _write_dispatcher(edition, offered)
    if edition == 2010:
        write_template(edition, "$wshla", "Supplement")
