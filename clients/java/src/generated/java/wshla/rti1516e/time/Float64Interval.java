// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516e.time;

import hla.rti1516e.exceptions.*;
import hla.rti1516e.time.*;
import java.util.Objects;

/** wshla's HLAfloat64Interval. It works with any other implementation's intervals. */
public final class Float64Interval extends Float64Value implements HLAfloat64Interval {
    static final double EPSILON = Double.MIN_VALUE;

    private static final long serialVersionUID = 1;

    public Float64Interval(double value) {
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
    public HLAfloat64Interval add(HLAfloat64Interval other) throws IllegalTimeArithmetic {
        return new Float64Interval(move(1, other));
    }

    @Override
    public HLAfloat64Interval subtract(HLAfloat64Interval other) throws IllegalTimeArithmetic {
        return new Float64Interval(move(-1, other));
    }

    @Override
    public int compareTo(HLAfloat64Interval other) {
        return compareValue(Objects.requireNonNull(other, "the other interval is null").getValue());
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof HLAfloat64Interval && compareTo((HLAfloat64Interval) other) == 0;
    }
}
