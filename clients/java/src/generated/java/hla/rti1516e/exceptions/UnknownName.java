// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class UnknownName extends RTIexception {
    private static final long serialVersionUID = 1L;

    public UnknownName(String message) {
        super(message);
    }

    public UnknownName(String message, Throwable cause) {
        super(message, cause);
    }

    public UnknownName(Throwable cause) {
        super(cause);
    }
}
