// clients/generate writes this file from clients/generator/java_values.
package wshla.rti1516e.encoding;

import hla.rti1516e.encoding.DataElement;
import hla.rti1516e.encoding.DataElementFactory;
import hla.rti1516e.encoding.HLAfixedArray;

final class FixedArrayElement<T extends DataElement> extends Sequence<HLAfixedArray<T>, T> implements HLAfixedArray<T> {
    FixedArrayElement(DataElementFactory<T> factory, int size) {
        setSize(size, factory);
    }

    FixedArrayElement(T[] items) {
        for (T item : items) {
            append(item);
        }
    }
}
