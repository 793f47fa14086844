// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAfloat64BE. */
public interface HLAfloat64BE extends DataElement {
    double getValue();

    HLAfloat64BE setValue(double value);

    HLAfloat64BE decode(ByteWrapper source) throws DecoderException;

    HLAfloat64BE decode(byte[] source) throws DecoderException;
}
