// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class ObjectClassNotPublished extends RTIexception {
    private static final long serialVersionUID = 1L;

    public ObjectClassNotPublished(String message) {
        super(message);
    }

    public ObjectClassNotPublished(String message, Throwable cause) {
        super(message, cause);
    }

    public ObjectClassNotPublished(Throwable cause) {
        super(cause);
    }
}
