// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAASCIIchar. */
public interface HLAASCIIchar extends DataElement {
    byte getValue();

    HLAASCIIchar setValue(byte value);

    HLAASCIIchar decode(ByteWrapper source) throws DecoderException;

    HLAASCIIchar decode(byte[] source) throws DecoderException;
}
