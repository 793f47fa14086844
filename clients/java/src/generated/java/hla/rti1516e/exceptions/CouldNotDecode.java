// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class CouldNotDecode extends RTIexception {
    private static final long serialVersionUID = 1L;

    public CouldNotDecode(String message) {
        super(message);
    }

    public CouldNotDecode(String message, Throwable cause) {
        super(message, cause);
    }

    public CouldNotDecode(Throwable cause) {
        super(cause);
    }
}
