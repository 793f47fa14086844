// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAinteger64LE. */
public interface HLAinteger64LE extends DataElement {
    long getValue();

    HLAinteger64LE setValue(long value);

    HLAinteger64LE decode(ByteWrapper source) throws DecoderException;

    HLAinteger64LE decode(byte[] source) throws DecoderException;
}
