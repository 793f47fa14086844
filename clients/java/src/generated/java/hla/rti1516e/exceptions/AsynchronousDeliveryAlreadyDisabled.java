// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class AsynchronousDeliveryAlreadyDisabled extends RTIexception {
    private static final long serialVersionUID = 1L;

    public AsynchronousDeliveryAlreadyDisabled(String message) {
        super(message);
    }

    public AsynchronousDeliveryAlreadyDisabled(String message, Throwable cause) {
        super(message, cause);
    }

    public AsynchronousDeliveryAlreadyDisabled(Throwable cause) {
        super(cause);
    }
}
