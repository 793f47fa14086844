// clients/generate writes this file from clients/generator/java_values.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.ByteWrapper;
import hla.rti1516_2025.encoding.DataElement;
import hla.rti1516_2025.encoding.DataElementFactory;
import hla.rti1516_2025.encoding.DecoderException;
import hla.rti1516_2025.encoding.EncoderException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Parts that follow one another, each at its own boundary. It holds the caller's elements, not copies. */
abstract class Sequence<E extends DataElement, T extends DataElement> extends Element<E> {
    final List<T> parts = new ArrayList<>();

    final void append(T part) {
        if (part == null) {
            throw new EncoderException("part " + parts.size() + " of " + name() + " is null");
        }
        parts.add(part);
    }

    /** Drops parts from the end, or adds new ones from the factory. */
    final void setSize(int size, DataElementFactory<T> factory) {
        if (size < 0) {
            throw new EncoderException(name() + " cannot have the negative size " + size);
        }
        if (size < parts.size()) {
            parts.subList(size, parts.size()).clear();
        }
        while (parts.size() < size) {
            if (factory == null) {
                throw new EncoderException(name() + " cannot grow, because its DataElementFactory is null");
            }
            append(factory.createElement(parts.size()));
        }
    }

    public final int size() {
        return parts.size();
    }

    public final T get(int index) {
        return parts.get(index);
    }

    public final Iterator<T> iterator() {
        return parts.iterator();
    }

    @Override
    public int getOctetBoundary() {
        return Parts.largestBoundary(parts);
    }

    @Override
    public int getEncodedLength() {
        return endFrom(0);
    }

    final int endFrom(int start) {
        int end = start;
        for (T part : parts) {
            end = Parts.end(end, part);
        }
        return end;
    }

    @Override
    void write(ByteWrapper target) {
        for (T part : parts) {
            Parts.write(target, part);
        }
    }

    @Override
    void read(ByteWrapper source) throws DecoderException {
        for (T part : parts) {
            Parts.read(source, part);
        }
    }

    @Override
    final Object content() {
        return parts;
    }
}
