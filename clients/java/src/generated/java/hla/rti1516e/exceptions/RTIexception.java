// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e.exceptions;

/** The superclass of the standard's exceptions. */
public class RTIexception extends Exception {
    private static final long serialVersionUID = 1L;

    public RTIexception(String message) {
        super(message);
    }

    public RTIexception(String message, Throwable cause) {
        super(message, cause);
    }

    public RTIexception(Throwable cause) {
        super(cause);
    }
}
