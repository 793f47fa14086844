// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class FederateServiceInvocationsAreBeingReportedViaMOM extends RTIexception {
    private static final long serialVersionUID = 1L;

    public FederateServiceInvocationsAreBeingReportedViaMOM(String message) {
        super(message);
    }

    public FederateServiceInvocationsAreBeingReportedViaMOM(String message, Throwable cause) {
        super(message, cause);
    }

    public FederateServiceInvocationsAreBeingReportedViaMOM(Throwable cause) {
        super(cause);
    }
}
