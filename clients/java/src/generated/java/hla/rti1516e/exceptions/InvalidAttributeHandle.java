// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InvalidAttributeHandle extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InvalidAttributeHandle(String message) {
        super(message);
    }

    public InvalidAttributeHandle(String message, Throwable cause) {
        super(message, cause);
    }

    public InvalidAttributeHandle(Throwable cause) {
        super(cause);
    }
}
