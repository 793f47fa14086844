// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** An exception of the standard. Its message names the cause. */
public final class IllegalTimeArithmetic extends RTIexception {
    private static final long serialVersionUID = 1L;

    public IllegalTimeArithmetic(String message) {
        super(message);
    }

    public IllegalTimeArithmetic(String message, Throwable cause) {
        super(message, cause);
    }

    public IllegalTimeArithmetic(Throwable cause) {
        super(cause);
    }
}
