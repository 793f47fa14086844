// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class AttributeRelevanceAdvisorySwitchIsOn extends RTIexception {
    private static final long serialVersionUID = 1L;

    public AttributeRelevanceAdvisorySwitchIsOn(String message) {
        super(message);
    }

    public AttributeRelevanceAdvisorySwitchIsOn(String message, Throwable cause) {
        super(message, cause);
    }

    public AttributeRelevanceAdvisorySwitchIsOn(Throwable cause) {
        super(cause);
    }
}
