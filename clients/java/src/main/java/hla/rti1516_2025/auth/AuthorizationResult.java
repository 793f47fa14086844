package hla.rti1516_2025.auth;

/** An authorizer's decision, and its reason. */
public class AuthorizationResult {
    /** The decision. */
    public enum Code {
        AUTHORIZED,
        UNAUTHORIZED,
        INVALID_CREDENTIALS,
        AUTHORIZATION_ERROR
    }

    public final Code code;
    public final String message;

    public AuthorizationResult(Code decision) {
        this(decision, "");
    }

    public AuthorizationResult(Code decision, String reason) {
        code = decision;
        message = reason;
    }
}
