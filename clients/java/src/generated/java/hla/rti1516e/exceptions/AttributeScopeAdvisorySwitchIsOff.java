// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class AttributeScopeAdvisorySwitchIsOff extends RTIexception {
    private static final long serialVersionUID = 1L;

    public AttributeScopeAdvisorySwitchIsOff(String message) {
        super(message);
    }

    public AttributeScopeAdvisorySwitchIsOff(String message, Throwable cause) {
        super(message, cause);
    }

    public AttributeScopeAdvisorySwitchIsOff(Throwable cause) {
        super(cause);
    }
}
