// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InteractionRelevanceAdvisorySwitchIsOn extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InteractionRelevanceAdvisorySwitchIsOn(String message) {
        super(message);
    }

    public InteractionRelevanceAdvisorySwitchIsOn(String message, Throwable cause) {
        super(message, cause);
    }

    public InteractionRelevanceAdvisorySwitchIsOn(Throwable cause) {
        super(cause);
    }
}
