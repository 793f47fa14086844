// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class AttributeAlreadyBeingChanged extends RTIexception {
    private static final long serialVersionUID = 1L;

    public AttributeAlreadyBeingChanged(String message) {
        super(message);
    }

    public AttributeAlreadyBeingChanged(String message, Throwable cause) {
        super(message, cause);
    }

    public AttributeAlreadyBeingChanged(Throwable cause) {
        super(cause);
    }
}
