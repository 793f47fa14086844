// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class ErrorReadingFDD extends RTIexception {
    private static final long serialVersionUID = 1L;

    public ErrorReadingFDD(String message) {
        super(message);
    }

    public ErrorReadingFDD(String message, Throwable cause) {
        super(message, cause);
    }

    public ErrorReadingFDD(Throwable cause) {
        super(cause);
    }
}
