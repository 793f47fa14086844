// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516e.time;

import hla.rti1516e.exceptions.*;
import hla.rti1516e.time.*;
import java.util.Objects;

/** wshla's HLAinteger64Interval. It works with any other implementation's intervals. */
public final class Integer64Interval extends Integer64Value implements HLAinteger64Interval {
    static final long EPSILON = 1;

    private static final long serialVersionUID = 1;

    public Integer64Interval(long value) {
        super(value);
    }

    @Override
    public boolean isZero() {
        return getValue() == 0;
    }

    @Override
    public boolean isEpsilon() {
        return getValue() == EPSILON;
    }

    @Override
    public HLAinteger64Interval add(HLAinteger64Interval other) throws IllegalTimeArithmetic {
        return new Integer64Interval(move(1, other));
    }

    @Override
    public HLAinteger64Interval subtract(HLAinteger64Interval other) throws IllegalTimeArithmetic {
        return new Integer64Interval(move(-1, other));
    }

    @Override
    public int compareTo(HLAinteger64Interval other) {
        return compareValue(Objects.requireNonNull(other, "the other interval is null").getValue());
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof HLAinteger64Interval && compareTo((HLAinteger64Interval) other) == 0;
    }
}
