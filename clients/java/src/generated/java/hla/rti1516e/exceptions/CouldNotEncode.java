// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class CouldNotEncode extends RTIexception {
    private static final long serialVersionUID = 1L;

    public CouldNotEncode(String message) {
        super(message);
    }

    public CouldNotEncode(String message, Throwable cause) {
        super(message, cause);
    }

    public CouldNotEncode(Throwable cause) {
        super(cause);
    }
}
