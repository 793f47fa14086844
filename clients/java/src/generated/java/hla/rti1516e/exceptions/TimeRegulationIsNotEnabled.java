// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class TimeRegulationIsNotEnabled extends RTIexception {
    private static final long serialVersionUID = 1L;

    public TimeRegulationIsNotEnabled(String message) {
        super(message);
    }

    public TimeRegulationIsNotEnabled(String message, Throwable cause) {
        super(message, cause);
    }

    public TimeRegulationIsNotEnabled(Throwable cause) {
        super(cause);
    }
}
