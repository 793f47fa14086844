// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516e.encoding;

import hla.rti1516e.encoding.*;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/** A count, and that many items. Decoding reuses the items that the array has, and makes more one at a time. */
final class VariableArrayElement<T extends DataElement> extends Sequence<HLAvariableArray<T>, T>
        implements HLAvariableArray<T> {
    /** A data type may contain itself, so both decoding and the search for a boundary need a limit. */
    private static final int MAX_NESTING = 64;
    private static final ThreadLocal<Recursion> RECURSION = ThreadLocal.withInitial(Recursion::new);

    /** Kept for each thread, because a recursion may pass through a federate's own DataElement classes. */
    private static final class Recursion {
        /** How many arrays are being decoded, one inside the other. */
        private int depth;
        /** The empty arrays that the current search for a boundary has yet to look into. */
        private Queue<VariableArrayElement<?>> pending;
    }

    private final DataElementFactory<T> factory;
    /** The boundary, which the array keeps when it is emptied, or 0 until it is needed. */
    private int knownBoundary;

    VariableArrayElement(DataElementFactory<T> factory, T[] items) {
        this.factory = factory;
        if (items != null) {
            for (T item : items) {
                append(item);
            }
        }
    }

    @Override
    public void addElement(T item) {
        append(item);
    }

    @Override
    public void resize(int size) {
        setSize(size, factory);
    }

    @Override
    int findPartsBoundary() {
        if (size() > 0) {
            knownBoundary = Math.max(Math.max(COUNT, knownBoundary), super.findPartsBoundary());
        } else if (knownBoundary == 0 && factory != null) {
            sampleBoundary();
        }
        return Math.max(COUNT, knownBoundary);
    }

    /** Makes an item to learn its boundary, and does the same, breadth first, for the empty arrays inside it. */
    private void sampleBoundary() {
        Recursion recursion = RECURSION.get();
        if (recursion.pending != null) {
            recursion.pending.add(this);
            return;
        }
        recursion.pending = new ArrayDeque<>(List.of(this));
        int boundary = COUNT;
        int samples = 0;
        try {
            for (; samples < MAX_NESTING && boundary < MAX_BOUNDARY && !recursion.pending.isEmpty(); samples++) {
                Element<?> sample = ForeignElement.wrap(recursion.pending.remove().factory.createElement(0));
                boundary = Math.max(boundary, sample == null ? COUNT : sample.getOctetBoundary());
            }
            knownBoundary = boundary;
        } finally {
            // The arrays that waited have cached too small a boundary, and a factory may hand out its sample again.
            if (boundary > COUNT && samples + recursion.pending.size() > 1) {
                invalidateBoundaries();
            }
            recursion.pending = null;
        }
    }

    @Override
    public int getEncodedLength() {
        return endOfParts(COUNT);
    }

    @Override
    void write(ByteWrapper target) {
        target.putInt(size());
        super.write(target);
    }

    @Override
    void read(ByteWrapper source) throws DecoderException {
        int count = readCount(source, 1);
        if (count > size() && factory == null) {
            throw new DecoderException("HLAvariableArray has " + count + " items, but this element has "
                    + size() + " and its DataElementFactory is null");
        }
        Recursion recursion = RECURSION.get();
        if (recursion.depth == MAX_NESTING) {
            throw new DecoderException("HLAvariableArray is nested more than " + MAX_NESTING + " deep");
        }
        recursion.depth++;
        try {
            for (int i = 0; i < count; i++) {
                if (i == size()) {
                    append(factory.createElement(i));
                }
                part(i).readAligned(source);
            }
        } finally {
            recursion.depth--;
        }
        setSize(count, factory);
    }
}
