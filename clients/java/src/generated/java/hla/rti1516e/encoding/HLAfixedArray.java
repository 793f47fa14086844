// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e.encoding;

import java.util.Iterator;

/** Encodes and decodes a value of the data type HLAfixedArray. */
public interface HLAfixedArray<T extends DataElement> extends DataElement, Iterable<T> {
    int size();

    T get(int index);

    Iterator<T> iterator();
}
