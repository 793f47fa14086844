// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAoctet. */
public interface HLAoctet extends DataElement {
    byte getValue();

    HLAoctet setValue(byte value);

    HLAoctet decode(ByteWrapper source) throws DecoderException;

    HLAoctet decode(byte[] source) throws DecoderException;
}
