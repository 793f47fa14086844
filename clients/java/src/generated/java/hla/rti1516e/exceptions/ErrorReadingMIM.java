// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class ErrorReadingMIM extends RTIexception {
    private static final long serialVersionUID = 1L;

    public ErrorReadingMIM(String message) {
        super(message);
    }

    public ErrorReadingMIM(String message, Throwable cause) {
        super(message, cause);
    }

    public ErrorReadingMIM(Throwable cause) {
        super(cause);
    }
}
