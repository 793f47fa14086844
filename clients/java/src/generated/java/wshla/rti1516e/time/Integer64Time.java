// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516e.time;

import hla.rti1516e.exceptions.*;
import hla.rti1516e.time.*;
import java.util.Objects;

/** wshla's HLAinteger64Time. It works with any other implementation's times and intervals. */
public final class Integer64Time extends Integer64Value implements HLAinteger64Time {
    private static final long serialVersionUID = 1;

    public Integer64Time(long value) {
        super(value);
    }

    @Override
    public boolean isInitial() {
        return getValue() == 0;
    }

    @Override
    public boolean isFinal() {
        return getValue() == Long.MAX_VALUE;
    }

    @Override
    public HLAinteger64Time add(HLAinteger64Interval interval) throws IllegalTimeArithmetic {
        return new Integer64Time(move(1, interval));
    }

    @Override
    public HLAinteger64Time subtract(HLAinteger64Interval interval) throws IllegalTimeArithmetic {
        return new Integer64Time(move(-1, interval));
    }

    @Override
    public HLAinteger64Interval distance(HLAinteger64Time other) {
        return new Integer64Interval(Math.abs(getValue() - valueOf(other)));
    }

    @Override
    public int compareTo(HLAinteger64Time other) {
        return compareValue(valueOf(other));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof HLAinteger64Time && compareTo((HLAinteger64Time) other) == 0;
    }

    private static long valueOf(HLAinteger64Time other) {
        return Objects.requireNonNull(other, "the other time is null").getValue();
    }
}
