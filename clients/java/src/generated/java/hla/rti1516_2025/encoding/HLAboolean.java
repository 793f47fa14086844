// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAboolean. */
public interface HLAboolean extends DataElement {
    boolean getValue();

    HLAboolean setValue(boolean value);

    HLAboolean decode(ByteWrapper source) throws DecoderException;

    HLAboolean decode(byte[] source) throws DecoderException;
}
