// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class ObjectClassRelevanceAdvisorySwitchIsOn extends RTIexception {
    private static final long serialVersionUID = 1L;

    public ObjectClassRelevanceAdvisorySwitchIsOn(String message) {
        super(message);
    }

    public ObjectClassRelevanceAdvisorySwitchIsOn(String message, Throwable cause) {
        super(message, cause);
    }

    public ObjectClassRelevanceAdvisorySwitchIsOn(Throwable cause) {
        super(cause);
    }
}
