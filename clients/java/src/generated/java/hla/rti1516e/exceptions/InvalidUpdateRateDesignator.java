// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InvalidUpdateRateDesignator extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InvalidUpdateRateDesignator(String message) {
        super(message);
    }

    public InvalidUpdateRateDesignator(String message, Throwable cause) {
        super(message, cause);
    }

    public InvalidUpdateRateDesignator(Throwable cause) {
        super(cause);
    }
}
