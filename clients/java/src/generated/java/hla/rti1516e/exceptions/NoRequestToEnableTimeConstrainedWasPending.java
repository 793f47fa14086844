// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class NoRequestToEnableTimeConstrainedWasPending extends RTIexception {
    private static final long serialVersionUID = 1L;

    public NoRequestToEnableTimeConstrainedWasPending(String message) {
        super(message);
    }

    public NoRequestToEnableTimeConstrainedWasPending(String message, Throwable cause) {
        super(message, cause);
    }

    public NoRequestToEnableTimeConstrainedWasPending(Throwable cause) {
        super(cause);
    }
}
