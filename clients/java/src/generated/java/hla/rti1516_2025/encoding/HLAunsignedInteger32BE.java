// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAunsignedInteger32BE. */
public interface HLAunsignedInteger32BE extends DataElement {
    int getValue();

    HLAunsignedInteger32BE setValue(int value);

    HLAunsignedInteger32BE decode(ByteWrapper source) throws DecoderException;

    HLAunsignedInteger32BE decode(byte[] source) throws DecoderException;
}
