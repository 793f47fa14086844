// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAunsignedInteger16BE. */
public interface HLAunsignedInteger16BE extends DataElement {
    short getValue();

    HLAunsignedInteger16BE setValue(short value);

    HLAunsignedInteger16BE decode(ByteWrapper source) throws DecoderException;

    HLAunsignedInteger16BE decode(byte[] source) throws DecoderException;
}
