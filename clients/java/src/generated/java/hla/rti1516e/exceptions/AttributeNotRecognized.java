// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class AttributeNotRecognized extends RTIexception {
    private static final long serialVersionUID = 1L;

    public AttributeNotRecognized(String message) {
        super(message);
    }

    public AttributeNotRecognized(String message, Throwable cause) {
        super(message, cause);
    }

    public AttributeNotRecognized(Throwable cause) {
        super(cause);
    }
}
