// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAASCIIstring. */
public interface HLAASCIIstring extends DataElement {
    String getValue();

    HLAASCIIstring setValue(String value);

    HLAASCIIstring decode(ByteWrapper source) throws DecoderException;

    HLAASCIIstring decode(byte[] source) throws DecoderException;
}
