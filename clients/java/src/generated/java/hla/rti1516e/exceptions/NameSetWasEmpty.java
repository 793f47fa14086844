// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class NameSetWasEmpty extends RTIexception {
    private static final long serialVersionUID = 1L;

    public NameSetWasEmpty(String message) {
        super(message);
    }

    public NameSetWasEmpty(String message, Throwable cause) {
        super(message, cause);
    }

    public NameSetWasEmpty(Throwable cause) {
        super(cause);
    }
}
