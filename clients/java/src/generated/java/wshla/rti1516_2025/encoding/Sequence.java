// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Objects;

/** Parts that follow one another, each at its own boundary. It holds the caller's elements, not copies. */
abstract class Sequence<E extends DataElement, T extends DataElement> extends Composite<E> {
    private static final Element<?>[] NONE = {};

    /** An array, because a list's checks take as long as encoding a number. */
    private Element<?>[] parts = NONE;
    private int size;

    final void append(T part) {
        if (part == null) {
            throw new EncoderException("part " + size + " of " + name() + " is null");
        }
        Element<?> added = ForeignElement.wrap(part);
        if (isBoundaryCached() && added.getOctetBoundary() > partsBoundary()) {
            invalidateBoundaries();
        }
        if (size == parts.length) {
            parts = Arrays.copyOf(parts, size + size / 2 + 4);
        }
        parts[size++] = added;
    }

    /** Drops parts from the end, or adds new ones from the factory. Only an array does so, and keeps its boundary. */
    final void setSize(int wanted, DataElementFactory<T> factory) {
        if (wanted < 0) {
            throw new EncoderException(name() + " cannot have the negative size " + wanted);
        }
        if (wanted < size) {
            Arrays.fill(parts, wanted, size, null);
            size = wanted;
        }
        while (size < wanted) {
            if (factory == null) {
                throw new EncoderException(name() + " cannot grow, because its DataElementFactory is null");
            }
            append(factory.createElement(size));
        }
    }

    final Element<?> part(int index) {
        return parts[Objects.checkIndex(index, size)];
    }

    public final int size() {
        return size;
    }

    @SuppressWarnings("unchecked")
    public final T get(int index) {
        return (T) part(index).unwrap();
    }

    /** Its {@code remove} works, since the standard has no other way to take a part out. */
    public final Iterator<T> iterator() {
        return new View().iterator();
    }

    @Override
    public final int getOctetBoundary() {
        return partsBoundary();
    }

    @Override
    int findPartsBoundary() {
        int largest = 1;
        for (int i = 0; i < size && largest < MAX_BOUNDARY; i++) {
            largest = Math.max(largest, parts[i].getOctetBoundary());
        }
        return largest;
    }

    @Override
    public int getEncodedLength() {
        return endOfParts(0);
    }

    final int endOfParts(int start) {
        int end = start;
        for (int i = 0; i < size; i++) {
            end = parts[i].endAfter(end);
        }
        return end;
    }

    @Override
    void write(ByteWrapper target) {
        for (int i = 0; i < size; i++) {
            parts[i].writeAligned(target);
        }
    }

    @Override
    void read(ByteWrapper source) throws DecoderException {
        for (int i = 0; i < size; i++) {
            parts[i].readAligned(source);
        }
    }

    @Override
    final Object content() {
        return new View();
    }

    private final class View extends AbstractList<T> {
        @Override
        public int size() {
            return size;
        }

        @Override
        public T get(int index) {
            return Sequence.this.get(index);
        }

        @Override
        public T remove(int index) {
            T removed = get(index);
            System.arraycopy(parts, index + 1, parts, index, --size - index);
            parts[size] = null;
            partsChanged();
            return removed;
        }
    }
}
