// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAunsignedInteger64BE. */
public interface HLAunsignedInteger64BE extends DataElement {
    long getValue();

    HLAunsignedInteger64BE setValue(long value);

    HLAunsignedInteger64BE decode(ByteWrapper source) throws DecoderException;

    HLAunsignedInteger64BE decode(byte[] source) throws DecoderException;
}
