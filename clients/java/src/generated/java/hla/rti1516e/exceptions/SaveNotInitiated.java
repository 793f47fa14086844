// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class SaveNotInitiated extends RTIexception {
    private static final long serialVersionUID = 1L;

    public SaveNotInitiated(String message) {
        super(message);
    }

    public SaveNotInitiated(String message, Throwable cause) {
        super(message, cause);
    }

    public SaveNotInitiated(Throwable cause) {
        super(cause);
    }
}
