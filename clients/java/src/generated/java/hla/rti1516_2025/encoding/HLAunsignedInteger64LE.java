// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAunsignedInteger64LE. */
public interface HLAunsignedInteger64LE extends DataElement {
    long getValue();

    HLAunsignedInteger64LE setValue(long value);

    HLAunsignedInteger64LE decode(ByteWrapper source) throws DecoderException;

    HLAunsignedInteger64LE decode(byte[] source) throws DecoderException;
}
