// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class SaveInProgress extends RTIexception {
    private static final long serialVersionUID = 1L;

    public SaveInProgress(String message) {
        super(message);
    }

    public SaveInProgress(String message, Throwable cause) {
        super(message, cause);
    }

    public SaveInProgress(Throwable cause) {
        super(cause);
    }
}
