// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAunsignedInteger16LE. */
public interface HLAunsignedInteger16LE extends DataElement {
    short getValue();

    HLAunsignedInteger16LE setValue(short value);

    HLAunsignedInteger16LE decode(ByteWrapper source) throws DecoderException;

    HLAunsignedInteger16LE decode(byte[] source) throws DecoderException;
}
