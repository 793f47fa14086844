// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/**
 * A cursor that reads and writes a range of a byte array in place. Going outside the range throws
 * ArrayIndexOutOfBoundsException.
 */
public class ByteWrapper {
    private byte[] bytes;
    private int start;
    private int end;
    private int position;

    public ByteWrapper() {
        this(0);
    }

    /** Wraps a new array of this size. */
    public ByteWrapper(int size) {
        this(new byte[size]);
    }

    public ByteWrapper(byte[] bytes) {
        this(bytes, 0);
    }

    public ByteWrapper(byte[] bytes, int start) {
        this(bytes, start, bytes.length - start);
    }

    public ByteWrapper(byte[] bytes, int start, int size) {
        wrap(bytes, start, size);
    }

    /** Moves to the start of another range. */
    public void reassign(byte[] array, int first, int size) {
        wrap(array, first, size);
    }

    private void wrap(byte[] array, int first, int size) {
        if (first < 0 || size < 0 || size > array.length - first) {
            throw new ArrayIndexOutOfBoundsException(
                    size + " bytes at offset " + first + " are outside an array of " + array.length);
        }
        bytes = array;
        start = first;
        end = first + size;
        position = first;
    }

    /** The whole array, not only the range. */
    public final byte[] array() {
        return bytes;
    }

    /** The index in {@link #array} of the next byte. */
    public final int getPos() {
        return position;
    }

    public int remaining() {
        return end - position;
    }

    /** Throws unless this many bytes remain. */
    public void verify(int size) {
        if (size < 0 || size > end - position) {
            throw shortage(size);
        }
    }

    private ArrayIndexOutOfBoundsException shortage(int size) {
        return new ArrayIndexOutOfBoundsException(
                size + " bytes are needed at offset " + (position - start) + ", but there are " + (end - position));
    }

    /** Goes back to the start of the range. */
    public void reset() {
        position = start;
    }

    public final void advance(int size) {
        take(size);
    }

    /** Skips to a multiple of the boundary, counted from the range's start. If none is left, skips all and throws. */
    public void align(int boundary) {
        int offset = position - start;
        // A division takes longer than encoding a number.
        int excess = Integer.bitCount(boundary) == 1 ? offset & (boundary - 1) : offset % boundary;
        if (excess != 0) {
            int padding = boundary - excess;
            int available = Math.min(padding, end - position);
            position += available;
            verify(padding - available);
        }
    }

    /** Reads a byte, as a number from 0 to 255. */
    public final int get() {
        return Byte.toUnsignedInt(bytes[take(1)]);
    }

    /** Reads four bytes, big-endian. */
    public final int getInt() {
        int at = take(Integer.BYTES);
        return bytes[at] << 24 | (bytes[at + 1] & 0xFF) << 16 | (bytes[at + 2] & 0xFF) << 8 | bytes[at + 3] & 0xFF;
    }

    /** Reads as many bytes as fill the target. */
    public final void get(byte[] target) {
        System.arraycopy(bytes, take(target.length), target, 0, target.length);
    }

    /** Writes the value's lowest byte. */
    public void put(int value) {
        bytes[take(1)] = (byte) value;
    }

    /** Writes four bytes, big-endian. */
    public void putInt(int value) {
        int at = take(Integer.BYTES);
        bytes[at] = (byte) (value >>> 24);
        bytes[at + 1] = (byte) (value >>> 16);
        bytes[at + 2] = (byte) (value >>> 8);
        bytes[at + 3] = (byte) value;
    }

    public void put(byte[] source) {
        System.arraycopy(source, 0, bytes, take(source.length), source.length);
    }

    public void put(byte[] source, int first, int size) {
        verify(size);
        System.arraycopy(source, first, bytes, position, size);
        position += size;
    }

    /** A second cursor over the remaining bytes. */
    public ByteWrapper slice() {
        return slice(remaining());
    }

    /** A second cursor over the next bytes. This one does not move. */
    public ByteWrapper slice(int size) {
        verify(size);
        return new ByteWrapper(bytes, position, size);
    }

    @Override
    public String toString() {
        return "ByteWrapper at " + position + " of " + start + " to " + end;
    }

    /** Moves past the next bytes, and returns the index of the first. */
    private int take(int size) {
        verify(size);
        position += size;
        return position - size;
    }
}
