// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class IllegalName extends RTIexception {
    private static final long serialVersionUID = 1L;

    public IllegalName(String message) {
        super(message);
    }

    public IllegalName(String message, Throwable cause) {
        super(message, cause);
    }

    public IllegalName(Throwable cause) {
        super(cause);
    }
}
