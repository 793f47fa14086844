// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516e.encoding;

import hla.rti1516e.encoding.*;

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
