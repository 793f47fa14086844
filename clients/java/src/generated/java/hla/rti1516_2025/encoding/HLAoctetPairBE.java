// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAoctetPairBE. */
public interface HLAoctetPairBE extends DataElement {
    short getValue();

    HLAoctetPairBE setValue(short value);

    HLAoctetPairBE decode(ByteWrapper source) throws DecoderException;

    HLAoctetPairBE decode(byte[] source) throws DecoderException;
}
