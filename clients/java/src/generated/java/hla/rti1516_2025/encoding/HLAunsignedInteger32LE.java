// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAunsignedInteger32LE. */
public interface HLAunsignedInteger32LE extends DataElement {
    int getValue();

    HLAunsignedInteger32LE setValue(int value);

    HLAunsignedInteger32LE decode(ByteWrapper source) throws DecoderException;

    HLAunsignedInteger32LE decode(byte[] source) throws DecoderException;
}
