// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAoctetPairLE. */
public interface HLAoctetPairLE extends DataElement {
    short getValue();

    HLAoctetPairLE setValue(short value);

    HLAoctetPairLE decode(ByteWrapper source) throws DecoderException;

    HLAoctetPairLE decode(byte[] source) throws DecoderException;
}
