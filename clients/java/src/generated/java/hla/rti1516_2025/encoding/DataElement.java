// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** A mutable value of an HLA data type, which converts itself to and from bytes. */
public interface DataElement {
    /** Inside another element, this one starts at a multiple of this many bytes. */
    int getOctetBoundary();

    /** The size of the encoding, with no padding before or after it. */
    int getEncodedLength() throws EncoderException;

    byte[] toByteArray() throws EncoderException;

    /** Pads the target to the octet boundary, and writes the value. */
    void encode(ByteWrapper target) throws EncoderException;

    /** Writes the value to a new wrapper, which is left at its end. */
    ByteWrapper encode() throws EncoderException;

    /** Skips to the octet boundary, and reads a value into this element. */
    DataElement decode(ByteWrapper source) throws DecoderException;

    /** Reads the value at the start of the array into this element. */
    DataElement decode(byte[] source) throws DecoderException;
}
