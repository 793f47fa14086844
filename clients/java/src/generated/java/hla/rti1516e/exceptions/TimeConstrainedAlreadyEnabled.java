// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class TimeConstrainedAlreadyEnabled extends RTIexception {
    private static final long serialVersionUID = 1L;

    public TimeConstrainedAlreadyEnabled(String message) {
        super(message);
    }

    public TimeConstrainedAlreadyEnabled(String message, Throwable cause) {
        super(message, cause);
    }

    public TimeConstrainedAlreadyEnabled(Throwable cause) {
        super(cause);
    }
}
