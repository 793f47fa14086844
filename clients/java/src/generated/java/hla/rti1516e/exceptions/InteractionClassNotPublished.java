// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InteractionClassNotPublished extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InteractionClassNotPublished(String message) {
        super(message);
    }

    public InteractionClassNotPublished(String message, Throwable cause) {
        super(message, cause);
    }

    public InteractionClassNotPublished(Throwable cause) {
        super(cause);
    }
}
