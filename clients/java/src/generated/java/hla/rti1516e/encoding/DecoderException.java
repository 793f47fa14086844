// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e.encoding;

/** The bytes are no value of the element's data type. */
public class DecoderException extends Exception {
    private static final long serialVersionUID = 1;

    public DecoderException(String message) {
        super(message);
    }

    public DecoderException(String message, Throwable cause) {
        super(message, cause);
    }
}
