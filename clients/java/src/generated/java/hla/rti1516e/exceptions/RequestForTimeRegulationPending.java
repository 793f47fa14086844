// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class RequestForTimeRegulationPending extends RTIexception {
    private static final long serialVersionUID = 1L;

    public RequestForTimeRegulationPending(String message) {
        super(message);
    }

    public RequestForTimeRegulationPending(String message, Throwable cause) {
        super(message, cause);
    }

    public RequestForTimeRegulationPending(Throwable cause) {
        super(cause);
    }
}
