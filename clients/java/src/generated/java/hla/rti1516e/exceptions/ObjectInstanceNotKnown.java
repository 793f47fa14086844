// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class ObjectInstanceNotKnown extends RTIexception {
    private static final long serialVersionUID = 1L;

    public ObjectInstanceNotKnown(String message) {
        super(message);
    }

    public ObjectInstanceNotKnown(String message, Throwable cause) {
        super(message, cause);
    }

    public ObjectInstanceNotKnown(Throwable cause) {
        super(cause);
    }
}
