// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class AttributeNotSubscribed extends RTIexception {
    private static final long serialVersionUID = 1L;

    public AttributeNotSubscribed(String message) {
        super(message);
    }

    public AttributeNotSubscribed(String message, Throwable cause) {
        super(message, cause);
    }

    public AttributeNotSubscribed(Throwable cause) {
        super(cause);
    }
}
