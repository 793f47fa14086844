// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class UnableToPerformSave extends RTIexception {
    private static final long serialVersionUID = 1L;

    public UnableToPerformSave(String message) {
        super(message);
    }

    public UnableToPerformSave(String message, Throwable cause) {
        super(message, cause);
    }

    public UnableToPerformSave(Throwable cause) {
        super(cause);
    }
}
