// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class LogicalTimeAlreadyPassed extends RTIexception {
    private static final long serialVersionUID = 1L;

    public LogicalTimeAlreadyPassed(String message) {
        super(message);
    }

    public LogicalTimeAlreadyPassed(String message, Throwable cause) {
        super(message, cause);
    }

    public LogicalTimeAlreadyPassed(Throwable cause) {
        super(cause);
    }
}
