// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516e.time;

import hla.rti1516e.exceptions.*;
import hla.rti1516e.time.*;
import java.util.Objects;

/** wshla's HLAfloat64Time. It works with any other implementation's times and intervals. */
public final class Float64Time extends Float64Value implements HLAfloat64Time {
    private static final long serialVersionUID = 1;

    public Float64Time(double value) {
        super(value);
    }

    @Override
    public boolean isInitial() {
        return getValue() == 0;
    }

    @Override
    public boolean isFinal() {
        return getValue() == Double.MAX_VALUE;
    }

    @Override
    public HLAfloat64Time add(HLAfloat64Interval interval) throws IllegalTimeArithmetic {
        return new Float64Time(move(1, interval));
    }

    @Override
    public HLAfloat64Time subtract(HLAfloat64Interval interval) throws IllegalTimeArithmetic {
        return new Float64Time(move(-1, interval));
    }

    @Override
    public HLAfloat64Interval distance(HLAfloat64Time other) {
        return new Float64Interval(Math.abs(getValue() - valueOf(other)));
    }

    @Override
    public int compareTo(HLAfloat64Time other) {
        return compareValue(valueOf(other));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof HLAfloat64Time && compareTo((HLAfloat64Time) other) == 0;
    }

    private static double valueOf(HLAfloat64Time other) {
        return Objects.requireNonNull(other, "the other time is null").getValue();
    }
}
