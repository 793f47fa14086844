// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAfloat64LE. */
public interface HLAfloat64LE extends DataElement {
    double getValue();

    HLAfloat64LE setValue(double value);

    HLAfloat64LE decode(ByteWrapper source) throws DecoderException;

    HLAfloat64LE decode(byte[] source) throws DecoderException;
}
