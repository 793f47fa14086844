// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class NameNotFound extends RTIexception {
    private static final long serialVersionUID = 1L;

    public NameNotFound(String message) {
        super(message);
    }

    public NameNotFound(String message, Throwable cause) {
        super(message, cause);
    }

    public NameNotFound(Throwable cause) {
        super(cause);
    }
}
