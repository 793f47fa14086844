// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class NoRequestToEnableTimeRegulationWasPending extends RTIexception {
    private static final long serialVersionUID = 1L;

    public NoRequestToEnableTimeRegulationWasPending(String message) {
        super(message);
    }

    public NoRequestToEnableTimeRegulationWasPending(String message, Throwable cause) {
        super(message, cause);
    }

    public NoRequestToEnableTimeRegulationWasPending(Throwable cause) {
        super(cause);
    }
}
