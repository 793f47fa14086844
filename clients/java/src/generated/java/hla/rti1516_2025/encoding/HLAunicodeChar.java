// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAunicodeChar. */
public interface HLAunicodeChar extends DataElement {
    short getValue();

    HLAunicodeChar setValue(short value);

    HLAunicodeChar decode(ByteWrapper source) throws DecoderException;

    HLAunicodeChar decode(byte[] source) throws DecoderException;
}
