// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class FederateIsExecutionMember extends RTIexception {
    private static final long serialVersionUID = 1L;

    public FederateIsExecutionMember(String message) {
        super(message);
    }

    public FederateIsExecutionMember(String message, Throwable cause) {
        super(message, cause);
    }

    public FederateIsExecutionMember(Throwable cause) {
        super(cause);
    }
}
