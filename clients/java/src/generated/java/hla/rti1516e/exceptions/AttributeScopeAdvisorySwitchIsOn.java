// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class AttributeScopeAdvisorySwitchIsOn extends RTIexception {
    private static final long serialVersionUID = 1L;

    public AttributeScopeAdvisorySwitchIsOn(String message) {
        super(message);
    }

    public AttributeScopeAdvisorySwitchIsOn(String message, Throwable cause) {
        super(message, cause);
    }

    public AttributeScopeAdvisorySwitchIsOn(Throwable cause) {
        super(cause);
    }
}
