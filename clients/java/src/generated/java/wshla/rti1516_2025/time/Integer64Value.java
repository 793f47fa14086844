// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.time;

import hla.rti1516_2025.exceptions.*;
import hla.rti1516_2025.time.*;
import java.io.Serializable;
import java.nio.ByteBuffer;
import wshla.TimeArithmetic;

/** The number in a time or an interval, with the arithmetic and the encoding that both have. */
public abstract class Integer64Value implements Serializable {
    private static final long serialVersionUID = 1;

    private final long value;

    Integer64Value(long value) {
        this.value = TimeArithmetic.normalize(value);
    }

    public final long getValue() {
        return value;
    }

    public final int encodedLength() {
        return Long.BYTES;
    }

    public final void encode(byte[] target, int start) throws CouldNotEncode {
        if (!fits(target, start)) {
            throw new CouldNotEncode(shortage(target, start));
        }
        ByteBuffer.wrap(target).putLong(start, value);
    }

    static long decode(byte[] source, int start) throws CouldNotDecode {
        if (!fits(source, start)) {
            throw new CouldNotDecode(shortage(source, start));
        }
        long decoded = ByteBuffer.wrap(source).getLong(start);
        if (Double.isNaN(decoded)) {
            throw new CouldNotDecode("the bytes of the time or interval are not a number");
        }
        return decoded;
    }

    private static boolean fits(byte[] bytes, int start) {
        return bytes != null && start >= 0 && start <= bytes.length - Long.BYTES;
    }

    private static String shortage(byte[] bytes, int start) {
        return "a time or an interval needs 8 bytes at offset " + start + ", but the array "
                + (bytes == null ? "is null" : "has " + bytes.length + " in all");
    }

    /** The value, moved forward (1) or back (-1) by an interval. */
    final long move(int direction, HLAinteger64Interval interval) throws IllegalTimeArithmetic {
        if (interval == null) {
            throw new IllegalTimeArithmetic("the interval is null");
        }
        long result = TimeArithmetic.sum(value, direction * interval.getValue());
        if (result >= 0 && result <= Long.MAX_VALUE) {
            return result;
        }
        throw new IllegalTimeArithmetic(
                value + (direction > 0 ? " + " : " - ") + interval.getValue() + " is outside 0 to " + Long.MAX_VALUE);
    }

    final int compareValue(long other) {
        return Long.compare(value, TimeArithmetic.normalize(other));
    }

    @Override
    public abstract boolean equals(Object other);

    @Override
    public final int hashCode() {
        return Long.hashCode(value);
    }

    @Override
    public final String toString() {
        return Long.toString(value);
    }
}
