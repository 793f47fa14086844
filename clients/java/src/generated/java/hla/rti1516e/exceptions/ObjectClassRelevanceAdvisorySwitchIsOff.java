// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class ObjectClassRelevanceAdvisorySwitchIsOff extends RTIexception {
    private static final long serialVersionUID = 1L;

    public ObjectClassRelevanceAdvisorySwitchIsOff(String message) {
        super(message);
    }

    public ObjectClassRelevanceAdvisorySwitchIsOff(String message, Throwable cause) {
        super(message, cause);
    }

    public ObjectClassRelevanceAdvisorySwitchIsOff(Throwable cause) {
        super(cause);
    }
}
