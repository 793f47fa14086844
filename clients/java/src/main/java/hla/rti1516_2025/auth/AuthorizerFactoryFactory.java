package hla.rti1516_2025.auth;

import wshla.Providers;

/** Finds the authorizer factories on the class path. */
public class AuthorizerFactoryFactory {
    /** The first factory with this name, or null. */
    public static AuthorizerFactory getAuthorizerFactory(String name) {
        return Providers.of(AuthorizerFactory.class)
                .filter(factory -> factory.getName().equals(name))
                .findFirst()
                .orElse(null);
    }
}
