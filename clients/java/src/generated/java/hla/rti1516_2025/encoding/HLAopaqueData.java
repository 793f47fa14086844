// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

import java.util.Iterator;

/** Encodes and decodes a value of the data type HLAopaqueData. */
public interface HLAopaqueData extends DataElement, Iterable<Byte> {
    int size();

    byte get(int index);

    Iterator<Byte> iterator();

    byte[] getValue();

    HLAopaqueData setValue(byte[] value);

    HLAopaqueData decode(ByteWrapper source) throws DecoderException;

    HLAopaqueData decode(byte[] source) throws DecoderException;
}
