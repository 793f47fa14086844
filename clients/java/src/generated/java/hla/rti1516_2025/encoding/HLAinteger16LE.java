// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAinteger16LE. */
public interface HLAinteger16LE extends DataElement {
    short getValue();

    HLAinteger16LE setValue(short value);

    HLAinteger16LE decode(ByteWrapper source) throws DecoderException;

    HLAinteger16LE decode(byte[] source) throws DecoderException;
}
