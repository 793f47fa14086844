// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InvalidResignAction extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InvalidResignAction(String message) {
        super(message);
    }

    public InvalidResignAction(String message, Throwable cause) {
        super(message, cause);
    }

    public InvalidResignAction(Throwable cause) {
        super(cause);
    }
}
