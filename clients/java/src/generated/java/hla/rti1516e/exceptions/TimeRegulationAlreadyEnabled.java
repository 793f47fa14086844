// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class TimeRegulationAlreadyEnabled extends RTIexception {
    private static final long serialVersionUID = 1L;

    public TimeRegulationAlreadyEnabled(String message) {
        super(message);
    }

    public TimeRegulationAlreadyEnabled(String message, Throwable cause) {
        super(message, cause);
    }

    public TimeRegulationAlreadyEnabled(Throwable cause) {
        super(cause);
    }
}
