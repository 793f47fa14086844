// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InteractionRelevanceAdvisorySwitchIsOff extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InteractionRelevanceAdvisorySwitchIsOff(String message) {
        super(message);
    }

    public InteractionRelevanceAdvisorySwitchIsOff(String message, Throwable cause) {
        super(message, cause);
    }

    public InteractionRelevanceAdvisorySwitchIsOff(Throwable cause) {
        super(cause);
    }
}
