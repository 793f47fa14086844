// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class AttributeAlreadyBeingAcquired extends RTIexception {
    private static final long serialVersionUID = 1L;

    public AttributeAlreadyBeingAcquired(String message) {
        super(message);
    }

    public AttributeAlreadyBeingAcquired(String message, Throwable cause) {
        super(message, cause);
    }

    public AttributeAlreadyBeingAcquired(Throwable cause) {
        super(cause);
    }
}
