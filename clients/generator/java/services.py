"""RTIambassador, and the class that implements it."""

from dataclasses import dataclass

from generator.catalogue import SERVICES, Argument, Service, inside
from generator.java.containers import containers
from generator.java.handles import encodable
from generator.java.kinds import class_of, java_name, java_type, reading, required, writing
from generator.java.overloads import Overload, overloads
from generator.java.source import block, members, write_template

#: The exceptions that an overload declares only if it has the argument.
_CAUSED_BY = {
    "attributes": "AttributeNotDefined",
    "credentials": "InvalidCredentials",
    "federates": "InvalidFederateHandle",
    "interactions": "InteractionClassNotDefined",
    "mim": "CouldNotOpenMIM DesignatorIsHLAstandardMIM ErrorReadingMIM InvalidMIM",
    "modules": "CouldNotOpenFDD CouldNotOpenFOM ErrorReadingFDD ErrorReadingFOM InconsistentFDD InconsistentFOM "
    "InvalidFOM",
    "name": "FederateNameAlreadyInUse ObjectInstanceNameInUse ObjectInstanceNameNotReserved",
    "rate": "InvalidUpdateRateDesignator",
    "time": "FederateUnableToUseTime InvalidLogicalTime LogicalTimeAlreadyPassed",
    "timeImplementation": "CouldNotCreateLogicalTimeFactory",
}
#: Services that go through the session, which keeps state for them.
_SESSION_CALLS = {"disconnect": "disconnect", "joinFederationExecution": "join", "resignFederationExecution": "resign"}
_JOINED = ["FederateNotExecutionMember", "NotConnected"]


@dataclass(frozen=True)
class Method:
    comment: str
    #: The result, the name and the parameters.
    head: str
    exceptions: list[str]
    body: list[str]

    def declaration(self) -> str:
        return f"/** {self.comment} */\n{self.head} throws {', '.join(self.exceptions)};"

    def definition(self) -> str:
        return block(f"@Override\npublic {self.head}", *self.body)


def _refusable(*statements: str) -> list[str]:
    return [block("try", *statements) + block(" catch (Refusal refusal)", "throw Factory.raise(refusal);")]


def _request(service: str, method: str) -> str:
    return f'Request request = new Request({list(SERVICES).index(service)}, "{method}");'


def _head(result: str, name: str, parameters: tuple[Argument, ...], edition: int) -> str:
    listed = ", ".join(f"{java_type(each.type, edition)} {java_name(each)}" for each in parameters)
    return f"{java_type(result, edition)} {name}({listed})"


def _written(argument: Argument, overload: Overload, edition: int) -> list[str]:
    """The statements that write one of the service's arguments."""
    kind = required(argument.type)
    if overload.has(argument.name):
        return ["request.flag(true);"] * (kind != argument.type) + [writing(kind, java_name(argument), edition)]
    if overload.has(single := argument.name.removesuffix("s")):
        return ["request.count(1);", writing(inside("Vec", kind) or kind, single, edition)]
    if kind == argument.type and kind != "bool":
        return ["request.count(0);"]
    return [f"request.flag({str(argument.name in overload.flags).lower()});"]


def _service_method(service: Service, overload: Overload, edition: int) -> Method:
    left_out = [
        each.name for each in service.arguments if not (overload.has(each.name) or overload.has(each.name[:-1]))
    ]
    impossible = " ".join(_CAUSED_BY.get(name, "") for name in left_out).split()
    result = "()" if service.result == "Retraction" and "time" in left_out else service.result
    is_request = service.result == "()" or service.name.startswith("register")
    call = f"session.{_SESSION_CALLS.get(service.name, 'request' if is_request else 'rti().call')}(request)"
    if service.name == "localDeleteObjectInstance":
        call = "session.localDelete(request, object)"
    ending = [f"{call};"] if result == "()" else [f"Response in = {call};", f"return {reading(result, edition)};"]
    written = [statement for argument in service.arguments for statement in _written(argument, overload, edition)]
    return Method(
        service.description,
        _head(result, overload.name, overload.parameters, edition),
        [name for name in service.exceptions[edition] if name not in impossible],
        _refusable(_request(service.name, overload.name), *written, *ending),
    )


def _methods_of_2010() -> list[Method]:
    """The services that HLA 4 has replaced."""
    lookup = SERVICES["getAttributeName"]
    name = "getAvailableDimensionsForClassAttribute"
    methods = [
        Method(
            "Gives the dimensions that an attribute's regions may have.",
            _head("Vec<DimensionHandle>", name, lookup.arguments, 2010),
            ["AttributeNotDefined", "InvalidAttributeHandle", "InvalidObjectClassHandle", *_JOINED, "RTIinternalError"],
            _refusable(
                _request(lookup.name, name),
                *(writing(each.type, java_name(each), 2010) for each in lookup.arguments),
                "return Results.dimensionHandleSet(session.rti().dimensionsOfAttribute(request));",
            ),
        )
    ]
    for service in SERVICES.values():
        if service.name.startswith("set") and service.name.endswith("AdvisorySwitch"):
            switch = service.name.removeprefix("set")
            for verb, state, value in ("enable", "On", "true"), ("disable", "Off", "false"):
                request = _request(service.name, verb + switch)
                body = _refusable(request, f"request.flag({value});", "session.rti().setSwitch(request);")
                exceptions = [f"{switch}Is{state}", *service.exceptions[2010]]
                methods.append(Method(f"Turns the switch {state.lower()}.", f"void {verb}{switch}()", exceptions, body))
    return methods


def _factories(edition: int) -> list[Method]:
    made = {
        name: f"(source, offset) -> new {class_of(name)}(Handles.decode(source, offset))" for name in encodable(edition)
    }
    made["TransportationTypeHandle"] = "new Handles.TransportationTypes()"
    made |= {each.name: f"{class_of(each.name)}::new" for each in containers(edition) if each.has_factory}
    return [
        Method(
            f"Gives the factory of {{@link {name}}}.", f"{name}Factory get{name}Factory()", _JOINED, [f"return {code};"]
        )
        for name, code in sorted(made.items())
    ]


def generate(edition: int) -> None:
    methods = [
        _service_method(service, overload, edition)
        for service in SERVICES.values()
        for overload in overloads(service, edition)
    ]
    methods += _methods_of_2010() * (edition == 2010) + _factories(edition)
    connect = SERVICES["connect"].exceptions[edition]
    write_template(
        edition,
        "$api",
        "RTIambassador",
        methods=members(*(method.declaration() for method in methods)),
        connectThrows=", ".join(name for name in connect if name != "InvalidCredentials"),
    )
    write_template(
        edition,
        "$wshla",
        "Ambassador",
        methods=members(*(method.definition() for method in methods)),
        connect=str(list(SERVICES).index("connect")),
    )
