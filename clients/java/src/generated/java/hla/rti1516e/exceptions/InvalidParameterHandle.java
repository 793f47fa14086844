// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InvalidParameterHandle extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InvalidParameterHandle(String message) {
        super(message);
    }

    public InvalidParameterHandle(String message, Throwable cause) {
        super(message, cause);
    }

    public InvalidParameterHandle(Throwable cause) {
        super(cause);
    }
}
