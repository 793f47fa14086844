// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class FederateUnableToUseTime extends RTIexception {
    private static final long serialVersionUID = 1L;

    public FederateUnableToUseTime(String message) {
        super(message);
    }

    public FederateUnableToUseTime(String message, Throwable cause) {
        super(message, cause);
    }

    public FederateUnableToUseTime(Throwable cause) {
        super(cause);
    }
}
