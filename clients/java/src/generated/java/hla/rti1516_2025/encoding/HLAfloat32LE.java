// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAfloat32LE. */
public interface HLAfloat32LE extends DataElement {
    float getValue();

    HLAfloat32LE setValue(float value);

    HLAfloat32LE decode(ByteWrapper source) throws DecoderException;

    HLAfloat32LE decode(byte[] source) throws DecoderException;
}
