// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAinteger32LE. */
public interface HLAinteger32LE extends DataElement {
    int getValue();

    HLAinteger32LE setValue(int value);

    HLAinteger32LE decode(ByteWrapper source) throws DecoderException;

    HLAinteger32LE decode(byte[] source) throws DecoderException;
}
