// clients/generate writes this file from clients/generator/java_values.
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
