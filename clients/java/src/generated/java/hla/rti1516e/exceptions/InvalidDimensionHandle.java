// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InvalidDimensionHandle extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InvalidDimensionHandle(String message) {
        super(message);
    }

    public InvalidDimensionHandle(String message, Throwable cause) {
        super(message, cause);
    }

    public InvalidDimensionHandle(Throwable cause) {
        super(cause);
    }
}
