// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InvalidLogicalTimeInterval extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InvalidLogicalTimeInterval(String message) {
        super(message);
    }

    public InvalidLogicalTimeInterval(String message, Throwable cause) {
        super(message, cause);
    }

    public InvalidLogicalTimeInterval(Throwable cause) {
        super(cause);
    }
}
