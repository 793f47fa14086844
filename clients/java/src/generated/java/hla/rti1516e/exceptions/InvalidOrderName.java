// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InvalidOrderName extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InvalidOrderName(String message) {
        super(message);
    }

    public InvalidOrderName(String message, Throwable cause) {
        super(message, cause);
    }

    public InvalidOrderName(Throwable cause) {
        super(cause);
    }
}
