// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e.encoding;

import java.util.Iterator;

/** Encodes and decodes a value of the data type HLAopaqueData. */
public interface HLAopaqueData extends DataElement, Iterable<Byte> {
    int size();

    byte get(int index);

    Iterator<Byte> iterator();

    byte[] getValue();

    void setValue(byte[] value);
}
