// clients/generate writes this file from clients/generator/java_values.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.DataElement;
import hla.rti1516_2025.encoding.DataElementFactory;
import hla.rti1516_2025.encoding.HLAfixedArray;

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
