// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class CouldNotOpenFDD extends RTIexception {
    private static final long serialVersionUID = 1L;

    public CouldNotOpenFDD(String message) {
        super(message);
    }

    public CouldNotOpenFDD(String message, Throwable cause) {
        super(message, cause);
    }

    public CouldNotOpenFDD(Throwable cause) {
        super(cause);
    }
}
