// clients/generate writes this file from clients/generator/java_values.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.ByteWrapper;
import hla.rti1516_2025.encoding.DataElement;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** An element of 1, 2, 4 or 8 bytes. A subclass converts between its primitive and the bits. */
abstract class Scalar<E extends DataElement> extends Element<E> {
    private static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    /** Only the lowest {@code size} bytes count. */
    long bits;

    private final int size;
    private final boolean isLittleEndian;

    Scalar(int size, ByteOrder order) {
        this.size = size;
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

    @Override
    final void write(ByteWrapper target) {
        long ordered = inOrder(bits);
        if (size == Integer.BYTES) {
            target.putInt((int) ordered);
        } else if (size == Long.BYTES) {
            LONG.set(target.array(), take(target), ordered);
        } else if (size == Short.BYTES) {
            SHORT.set(target.array(), take(target), (short) ordered);
        } else {
            target.put((int) ordered);
        }
    }

    @Override
    final void read(ByteWrapper source) {
        if (size == Integer.BYTES) {
            bits = inOrder(source.getInt());
        } else if (size == Long.BYTES) {
            bits = inOrder((long) LONG.get(source.array(), take(source)));
        } else if (size == Short.BYTES) {
            bits = inOrder((short) SHORT.get(source.array(), take(source)));
        } else {
            bits = source.get();
        }
    }

    private int take(ByteWrapper bytes) {
        bytes.advance(size);
        return bytes.getPos() - size;
    }

    private long inOrder(long value) {
        return isLittleEndian ? Long.reverseBytes(value) >>> (Long.SIZE - size * Byte.SIZE) : value;
    }
}
