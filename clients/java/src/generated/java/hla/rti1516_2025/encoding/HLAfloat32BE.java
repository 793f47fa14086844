// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAfloat32BE. */
public interface HLAfloat32BE extends DataElement {
    float getValue();

    HLAfloat32BE setValue(float value);

    HLAfloat32BE decode(ByteWrapper source) throws DecoderException;

    HLAfloat32BE decode(byte[] source) throws DecoderException;
}
