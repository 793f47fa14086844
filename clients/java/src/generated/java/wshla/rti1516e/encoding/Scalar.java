// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516e.encoding;

import hla.rti1516e.encoding.*;
import java.nio.ByteOrder;

/** An element of 1, 2, 4 or 8 bytes. A subclass converts between its primitive and the bits. */
abstract class Scalar<E extends DataElement> extends Element<E> {
    /** Only the lowest {@code size} bytes count. */
    long bits;

    private final byte size;
    private final boolean isLittleEndian;

    Scalar(int size, ByteOrder order) {
        this.size = (byte) size;
        isLittleEndian = order == ByteOrder.LITTLE_ENDIAN;
    }

    @Override
    public final int getOctetBoundary() {
        return size;
    }

    @Override
    public final int getEncodedLength() {
        return size;
    }

    /** The encoding, as an unsigned big-endian number. */
    final long encodedBits() {
        return inOrder(bits & -1L >>> Long.SIZE - size * Byte.SIZE);
    }

    @Override
    final void write(ByteWrapper target) {
        long ordered = inOrder(bits);
        if (size == Integer.BYTES) {
            target.putInt((int) ordered);
        } else if (size == Long.BYTES) {
            target.verify(Long.BYTES);
            target.putInt((int) (ordered >>> Integer.SIZE));
            target.putInt((int) ordered);
        } else if (size == Short.BYTES) {
            target.verify(Short.BYTES);
            target.put((int) ordered >>> Byte.SIZE);
            target.put((int) ordered);
        } else {
            target.put((int) ordered);
        }
    }

    @Override
    final void read(ByteWrapper source) {
        if (size == Integer.BYTES) {
            bits = inOrder(source.getInt());
        } else if (size == Long.BYTES) {
            source.verify(Long.BYTES);
            bits = inOrder((long) source.getInt() << Integer.SIZE | Integer.toUnsignedLong(source.getInt()));
        } else if (size == Short.BYTES) {
            source.verify(Short.BYTES);
            bits = inOrder(source.get() << Byte.SIZE | source.get());
        } else {
            bits = source.get();
        }
    }

    // Most parts are numbers. These three do as Element's do, but with no virtual call.

    @Override
    final void writeAligned(ByteWrapper target) {
        Padding.write(target, size);
        write(target);
    }

    @Override
    final void readAligned(ByteWrapper source) {
        Padding.skip(source, size);
        read(source);
    }

    @Override
    final int endAfter(int offset) {
        return Math.addExact(Padding.roundUp(offset, size), size);
    }

    private long inOrder(long value) {
        return isLittleEndian ? Long.reverseBytes(value) >>> Long.SIZE - size * Byte.SIZE : value;
    }
}
