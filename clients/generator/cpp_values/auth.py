"""HLA 4's credentials and authorizers."""

from collections.abc import Iterator

from generator.cpp.editions import Edition
from generator.cpp_values.header import Header, cpp_class, forward, is_hla4, note, plain, pure, virtual

TEXT = "std::wstring const&"


def constant(name: str, value: str) -> str:
    return f'const std::wstring {name}(L"{value}");'


def credentials() -> Iterator[Header]:
    declaration = cpp_class(
        "What a federate presents to the RTI when it connects: the name of a type, and bytes of that type.",
        "Credentials",
        [
            f"Credentials({TEXT} type, VariableLengthData const& data) : _type(type), _data(data) {{}}",
            "Credentials(Credentials const&) = default;",
            "Credentials& operator=(Credentials const&) = default;",
            "virtual ~Credentials() noexcept = default;",
        ],
        [f"{TEXT} getType() const {{ return _type; }}", "VariableLengthData const& getData() const { return _data; }"],
        private=plain("std::wstring _type", "VariableLengthData _data"),
    )
    yield Header("auth/Credentials.h", ["VariableLengthData.h", "string"], [declaration])

    name = "HLAnoCredentials"
    declaration = cpp_class(
        "The credentials of a federate that has none.",
        f"{name} : public Credentials",
        [f"{name}() : Credentials({name}Type, VariableLengthData()) {{}}"],
    )
    yield Header(f"auth/{name}.h", ["auth/Credentials.h"], [constant(f"{name}Type", name), declaration])

    name = "HLAplainTextPassword"
    declaration = cpp_class(
        "A password or a token, encoded as an HLAunicodeString.",
        f"{name} : public Credentials",
        plain(
            f"explicit {name}({TEXT} password)",
            f"explicit {name}(VariableLengthData const& encoded)",
            f"{name}({name} const& other)",
            f"~{name}() noexcept override",
            f"{name}& operator=({name} const& other)",
        ),
        plain(note("Throws EncoderException if the bytes are no HLAunicodeString."), "std::wstring decode()"),
    )
    yield Header(f"auth/{name}.h", ["auth/Credentials.h"], [constant(f"{name}Type", name), declaration])


def authorizers() -> Iterator[Header]:
    name = "AuthorizationResult"
    declaration = cpp_class(
        "An authorizer's decision, and the reason for it.",
        name,
        plain("enum Code { AUTHORIZED, UNAUTHORIZED, INVALID_CREDENTIALS, AUTHORIZATION_ERROR }"),
        [
            f'explicit {name}(Code code, {TEXT} message = L"") : _code(code), _message(message) {{}}',
            f"{name}({name} const&) = default;",
            f"{name}& operator=({name} const&) = default;",
            f"virtual ~{name}() noexcept = default;",
        ],
        ["Code getCode() const { return _code; }", f"{TEXT} getMessage() const {{ return _message; }}"],
        private=plain("Code _code", "std::wstring _message"),
    )
    yield Header(f"auth/{name}.h", ["string"], [declaration])

    def operation(scope: str, *names: str) -> str:
        parameters = ",\n    ".join(["Credentials const& credentials", *(f"{TEXT} {name}" for name in names)])
        return f"AuthorizationResult authorize{scope}Operation(\n    {parameters})"

    declaration = cpp_class(
        "Decides whether credentials may connect, create or destroy a federation, or join one.",
        "Authorizer",
        virtual("~Authorizer() noexcept = default"),
        pure(
            operation("Rti"),
            operation("Federation", "federation"),
            operation("Federate", "federation", "federate", "type"),
            "std::wstring getName() const",
        ),
    )
    yield Header("auth/Authorizer.h", ["auth/AuthorizationResult.h", "auth/HLAnoCredentials.h"], [declaration])

    declaration = cpp_class(
        "Makes the authorizers of one kind.",
        "AuthorizerFactory",
        virtual("~AuthorizerFactory() noexcept = default"),
        pure("std::unique_ptr<Authorizer> getAuthorizer()", "std::wstring getName() const"),
    )
    parts = [forward("Authorizer"), constant("HLAauthorizerName", "HLAauthorizer"), declaration]
    yield Header("auth/AuthorizerFactory.h", ["memory", "string"], parts)

    lookup = plain(f"static std::unique_ptr<AuthorizerFactory> getAuthorizerFactory({TEXT} name)")
    declaration = cpp_class(
        "Finds an authorizer of the RTI's library. wshla's server checks credentials itself, so the library has none "
        "and every name gives a null pointer.",
        "HLAauthorizerFactoryFactory",
        lookup,
    )
    yield Header("auth/HLAauthorizerFactoryFactory.h", ["auth/AuthorizerFactory.h"], [declaration])
    declaration = cpp_class(
        "Finds an authorizer. A program may define this function itself. wshla's calls HLAauthorizerFactoryFactory.",
        "AuthorizerFactoryFactory",
        virtual("~AuthorizerFactoryFactory() = default"),
        lookup,
        prefix="class RTI_EXPORT_AUTHORIZER",
    )
    yield Header("libauth/AuthorizerFactoryFactory.h", ["auth/AuthorizerFactory.h"], [declaration])


def headers(edition: Edition) -> Iterator[Header]:
    if is_hla4(edition):
        yield from credentials()
        yield from authorizers()
