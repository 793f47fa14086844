// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class RequestForTimeConstrainedPending extends RTIexception {
    private static final long serialVersionUID = 1L;

    public RequestForTimeConstrainedPending(String message) {
        super(message);
    }

    public RequestForTimeConstrainedPending(String message, Throwable cause) {
        super(message, cause);
    }

    public RequestForTimeConstrainedPending(Throwable cause) {
        super(cause);
    }
}
