// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAinteger64BE. */
public interface HLAinteger64BE extends DataElement {
    long getValue();

    HLAinteger64BE setValue(long value);

    HLAinteger64BE decode(ByteWrapper source) throws DecoderException;

    HLAinteger64BE decode(byte[] source) throws DecoderException;
}
