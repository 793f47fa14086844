// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class ObjectClassNotDefined extends RTIexception {
    private static final long serialVersionUID = 1L;

    public ObjectClassNotDefined(String message) {
        super(message);
    }

    public ObjectClassNotDefined(String message, Throwable cause) {
        super(message, cause);
    }

    public ObjectClassNotDefined(Throwable cause) {
        super(cause);
    }
}
