// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516e.encoding;

import java.util.Iterator;

/** Encodes and decodes a value of the data type HLAfixedArray. */
public interface HLAfixedArray<T extends DataElement> extends DataElement, Iterable<T> {
    int size();

    T get(int index);

    Iterator<T> iterator();
}
