// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAbyte. */
public interface HLAbyte extends DataElement {
    byte getValue();

    HLAbyte setValue(byte value);

    HLAbyte decode(ByteWrapper source) throws DecoderException;

    HLAbyte decode(byte[] source) throws DecoderException;
}
