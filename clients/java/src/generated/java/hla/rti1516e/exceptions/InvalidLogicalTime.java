// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InvalidLogicalTime extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InvalidLogicalTime(String message) {
        super(message);
    }

    public InvalidLogicalTime(String message, Throwable cause) {
        super(message, cause);
    }

    public InvalidLogicalTime(Throwable cause) {
        super(cause);
    }
}
