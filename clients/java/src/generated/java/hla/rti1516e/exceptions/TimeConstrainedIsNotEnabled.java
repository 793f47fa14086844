// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class TimeConstrainedIsNotEnabled extends RTIexception {
    private static final long serialVersionUID = 1L;

    public TimeConstrainedIsNotEnabled(String message) {
        super(message);
    }

    public TimeConstrainedIsNotEnabled(String message, Throwable cause) {
        super(message, cause);
    }

    public TimeConstrainedIsNotEnabled(Throwable cause) {
        super(cause);
    }
}
