// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAunicodeString. */
public interface HLAunicodeString extends DataElement {
    String getValue();

    HLAunicodeString setValue(String value);

    HLAunicodeString decode(ByteWrapper source) throws DecoderException;

    HLAunicodeString decode(byte[] source) throws DecoderException;
}
