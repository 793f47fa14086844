// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class AttributeNotPublished extends RTIexception {
    private static final long serialVersionUID = 1L;

    public AttributeNotPublished(String message) {
        super(message);
    }

    public AttributeNotPublished(String message, Throwable cause) {
        super(message, cause);
    }

    public AttributeNotPublished(Throwable cause) {
        super(cause);
    }
}
