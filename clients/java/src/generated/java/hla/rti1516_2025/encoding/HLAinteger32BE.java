// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAinteger32BE. */
public interface HLAinteger32BE extends DataElement {
    int getValue();

    HLAinteger32BE setValue(int value);

    HLAinteger32BE decode(ByteWrapper source) throws DecoderException;

    HLAinteger32BE decode(byte[] source) throws DecoderException;
}
