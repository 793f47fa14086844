// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAinteger16BE. */
public interface HLAinteger16BE extends DataElement {
    short getValue();

    HLAinteger16BE setValue(short value);

    HLAinteger16BE decode(ByteWrapper source) throws DecoderException;

    HLAinteger16BE decode(byte[] source) throws DecoderException;
}
