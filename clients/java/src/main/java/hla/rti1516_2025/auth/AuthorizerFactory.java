package hla.rti1516_2025.auth;

/** A service provider that makes one kind of authorizer. */
public interface AuthorizerFactory {
    String HLA_AUTHORIZER_NAME = "HLAauthorizer";

    String getName();

    Authorizer getAuthorizer();
}
