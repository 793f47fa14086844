// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class InconsistentFDD extends RTIexception {
    private static final long serialVersionUID = 1L;

    public InconsistentFDD(String message) {
        super(message);
    }

    public InconsistentFDD(String message, Throwable cause) {
        super(message, cause);
    }

    public InconsistentFDD(Throwable cause) {
        super(cause);
    }
}
