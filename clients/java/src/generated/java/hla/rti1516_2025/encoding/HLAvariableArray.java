// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

import java.util.Iterator;

/** Encodes and decodes a value of the data type HLAvariableArray. */
public interface HLAvariableArray<T extends DataElement> extends DataElement, Iterable<T> {
    HLAvariableArray<T> addElement(T item);

    int size();

    T get(int index);

    Iterator<T> iterator();

    HLAvariableArray<T> resize(int size);

    HLAvariableArray<T> decode(ByteWrapper source) throws DecoderException;

    HLAvariableArray<T> decode(byte[] source) throws DecoderException;
}
