package hla.rti1516_2025.auth;

/** Decides what some credentials allow. wshla's server makes that decision itself, and calls no Java authorizer. */
public interface Authorizer {
    String getName();

    /** Whether the holder may connect. */
    AuthorizationResult authorizeRtiOperation(Credentials presented);

    /** Whether the holder may create or destroy a federation. */
    AuthorizationResult authorizeFederationOperation(Credentials presented, String federation);

    /** Whether the holder may join a federation with this name and type. */
    AuthorizationResult authorizeFederateOperation(Credentials presented, String federation, String name, String type);
}
