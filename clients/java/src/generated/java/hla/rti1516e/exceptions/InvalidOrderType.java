// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InvalidOrderType extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InvalidOrderType(String message) {
        super(message);
    }

    public InvalidOrderType(String message, Throwable cause) {
        super(message, cause);
    }

    public InvalidOrderType(Throwable cause) {
        super(cause);
    }
}
