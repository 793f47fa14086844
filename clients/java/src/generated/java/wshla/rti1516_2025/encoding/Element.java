// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;
import java.util.Arrays;
import java.util.Objects;

/**
 * The base of every element: alignment, errors and equality. A subclass reads and writes its value at a position that
 * is already aligned.
 *
 * @param <E> the standard's interface, which the subclass implements
 */
abstract class Element<E extends DataElement> implements DataElement {
    /** The size and the octet boundary of a count or a length. */
    static final int COUNT = Integer.BYTES;
    /** No data type has a larger octet boundary. */
    static final int MAX_BOUNDARY = 8;

    abstract void write(ByteWrapper target);

    abstract void read(ByteWrapper source) throws DecoderException;

    /** The value, as an object that compares and prints by its content. */
    abstract Object content();

    /** The element that the federate knows. */
    DataElement unwrap() {
        return this;
    }

    @Override
    public byte[] toByteArray() {
        ByteWrapper target = new ByteWrapper(getEncodedLength());
        encode(target);
        return target.array();
    }

    @Override
    public final void encode(ByteWrapper target) {
        if (target == null) {
            throw new EncoderException("the ByteWrapper for " + name() + " is null");
        }
        try {
            if (target.getPos() != 0) {
                Padding.write(target, getOctetBoundary());
            }
            write(target);
        } catch (IndexOutOfBoundsException e) {
            throw new EncoderException(name() + " does not fit: " + e.getMessage(), e);
        }
    }

    @Override
    public final ByteWrapper encode() {
        ByteWrapper encoded = new ByteWrapper(toByteArray());
        encoded.advance(encoded.remaining());
        return encoded;
    }

    /** Bytes after the value are left unread, because federates decode a value's first field to learn its type. */
    @Override
    public final E decode(byte[] source) throws DecoderException {
        return decode(source == null ? null : new ByteWrapper(source));
    }

    @Override
    public final E decode(ByteWrapper source) throws DecoderException {
        if (source == null) {
            throw new DecoderException("the bytes for " + name() + " are null");
        }
        try {
            if (source.getPos() != 0) {
                Padding.skip(source, getOctetBoundary());
            }
            read(source);
        } catch (IndexOutOfBoundsException | NegativeArraySizeException e) {
            throw new DecoderException(name() + " is cut short: " + e.getMessage(), e);
        }
        return self();
    }

    @SuppressWarnings("unchecked")
    final E self() {
        return (E) this;
    }

    /** Writes this element as a part of another. */
    void writeAligned(ByteWrapper target) {
        Padding.write(target, getOctetBoundary());
        write(target);
    }

    void readAligned(ByteWrapper source) throws DecoderException {
        Padding.skip(source, getOctetBoundary());
        read(source);
    }

    /** The offset at which this element ends, if the part before it ends at the given one. */
    int endAfter(int offset) {
        return Math.addExact(Padding.roundUp(offset, getOctetBoundary()), getEncodedLength());
    }

    /** Reads a count of items that take at least this many bytes each, and checks that the source can hold them. */
    final int readCount(ByteWrapper source, int itemSize) throws DecoderException {
        int count = source.getInt();
        if (count < 0) {
            throw new DecoderException(name() + " has the negative length " + count);
        }
        if ((long) count * itemSize > source.remaining()) {
            throw new DecoderException(
                    name() + " has the length " + count + ", but only " + source.remaining() + " bytes follow");
        }
        return count;
    }

    /** Reads a count, and that many bytes. */
    final byte[] readCounted(ByteWrapper source) throws DecoderException {
        int count = readCount(source, 1);
        int start = take(source, count);
        return Arrays.copyOfRange(source.array(), start, start + count);
    }

    static void writeCounted(ByteWrapper target, byte[] bytes) {
        target.putInt(bytes.length);
        target.put(bytes);
    }

    /** Moves past the next bytes, and returns the index of the first in the wrapper's array. */
    static int take(ByteWrapper bytes, int size) {
        bytes.advance(size);
        return bytes.getPos() - size;
    }

    String name() {
        return getClass().getInterfaces()[0].getSimpleName();
    }

    @Override
    public final boolean equals(Object other) {
        return other != null && other.getClass() == getClass()
                && Objects.equals(content(), ((Element<?>) other).content());
    }

    @Override
    public final int hashCode() {
        return Objects.hashCode(content());
    }

    @Override
    public String toString() {
        return name() + "<" + content() + ">";
    }
}
