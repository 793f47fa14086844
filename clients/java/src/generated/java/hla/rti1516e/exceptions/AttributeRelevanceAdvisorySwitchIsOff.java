// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class AttributeRelevanceAdvisorySwitchIsOff extends RTIexception {
    private static final long serialVersionUID = 1L;

    public AttributeRelevanceAdvisorySwitchIsOff(String message) {
        super(message);
    }

    public AttributeRelevanceAdvisorySwitchIsOff(String message, Throwable cause) {
        super(message, cause);
    }

    public AttributeRelevanceAdvisorySwitchIsOff(Throwable cause) {
        super(cause);
    }
}
