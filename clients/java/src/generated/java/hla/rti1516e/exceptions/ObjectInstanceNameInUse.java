// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class ObjectInstanceNameInUse extends RTIexception {
    private static final long serialVersionUID = 1L;

    public ObjectInstanceNameInUse(String message) {
        super(message);
    }

    public ObjectInstanceNameInUse(String message, Throwable cause) {
        super(message, cause);
    }

    public ObjectInstanceNameInUse(Throwable cause) {
        super(cause);
    }
}
