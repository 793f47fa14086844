// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class ObjectInstanceNameNotReserved extends RTIexception {
    private static final long serialVersionUID = 1L;

    public ObjectInstanceNameNotReserved(String message) {
        super(message);
    }

    public ObjectInstanceNameNotReserved(String message, Throwable cause) {
        super(message, cause);
    }

    public ObjectInstanceNameNotReserved(Throwable cause) {
        super(cause);
    }
}
