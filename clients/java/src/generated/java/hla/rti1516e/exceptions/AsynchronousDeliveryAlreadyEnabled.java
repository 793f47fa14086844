// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class AsynchronousDeliveryAlreadyEnabled extends RTIexception {
    private static final long serialVersionUID = 1L;

    public AsynchronousDeliveryAlreadyEnabled(String message) {
        super(message);
    }

    public AsynchronousDeliveryAlreadyEnabled(String message, Throwable cause) {
        super(message, cause);
    }

    public AsynchronousDeliveryAlreadyEnabled(Throwable cause) {
        super(cause);
    }
}
