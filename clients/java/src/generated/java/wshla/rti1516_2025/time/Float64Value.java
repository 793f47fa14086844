// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.time;

import hla.rti1516_2025.exceptions.*;
import hla.rti1516_2025.time.*;
import java.io.Serializable;
import java.nio.ByteBuffer;
import wshla.TimeArithmetic;

/** The number in a time or an interval, with the arithmetic and the encoding that both have. */
public abstract class Float64Value implements Serializable {
    private static final long serialVersionUID = 1;

    private final double value;

    Float64Value(double value) {
        this.value = TimeArithmetic.normalize(value);
    }

    public final double getValue() {
        return value;
    }

    public final int encodedLength() {
        return Double.BYTES;
    }

    public final void encode(byte[] target, int start) throws CouldNotEncode {
        if (!fits(target, start)) {
            throw new CouldNotEncode(shortage(target, start));
        }
        ByteBuffer.wrap(target).putDouble(start, value);
    }

    static double decode(byte[] source, int start) throws CouldNotDecode {
        if (!fits(source, start)) {
            throw new CouldNotDecode(shortage(source, start));
        }
        double decoded = ByteBuffer.wrap(source).getDouble(start);
        if (Double.isNaN(decoded)) {
            throw new CouldNotDecode("the bytes of the time or interval are not a number");
        }
        return decoded;
    }

    private static boolean fits(byte[] bytes, int start) {
        return bytes != null && start >= 0 && start <= bytes.length - Double.BYTES;
    }

    private static String shortage(byte[] bytes, int start) {
        return "a time or an interval needs 8 bytes at offset " + start + ", but the array "
                + (bytes == null ? "is null" : "has " + bytes.length + " in all");
    }

    /** The value, moved forward (1) or back (-1) by an interval. */
    final double move(int direction, HLAfloat64Interval interval) throws IllegalTimeArithmetic {
        if (interval == null) {
            throw new IllegalTimeArithmetic("the interval is null");
        }
        double result = TimeArithmetic.sum(value, direction * interval.getValue());
        if (result >= 0 && result <= Double.MAX_VALUE) {
            return result;
        }
        throw new IllegalTimeArithmetic(
                value + (direction > 0 ? " + " : " - ") + interval.getValue() + " is outside 0 to " + Double.MAX_VALUE);
    }

    final int compareValue(double other) {
        return Double.compare(value, TimeArithmetic.normalize(other));
    }

    @Override
    public abstract boolean equals(Object other);

    @Override
    public final int hashCode() {
        return Double.hashCode(value);
    }

    @Override
    public final String toString() {
        return Double.toString(value);
    }
}
