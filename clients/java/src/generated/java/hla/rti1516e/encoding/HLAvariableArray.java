// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e.encoding;

import java.util.Iterator;

/** Encodes and decodes a value of the data type HLAvariableArray. */
public interface HLAvariableArray<T extends DataElement> extends DataElement, Iterable<T> {
    void addElement(T item);

    int size();

    T get(int index);

    Iterator<T> iterator();

    void resize(int size);
}
