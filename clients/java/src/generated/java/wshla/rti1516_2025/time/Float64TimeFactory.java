// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.time;

import hla.rti1516_2025.exceptions.*;
import hla.rti1516_2025.time.*;

/** wshla's factory for HLAfloat64Time. */
public final class Float64TimeFactory implements HLAfloat64TimeFactory {
    private static final long serialVersionUID = 1;

    @Override
    public String getName() {
        return NAME;
    }

    @Override
    public HLAfloat64Time makeTime(double value) {
        return new Float64Time(value);
    }

    @Override
    public HLAfloat64Time makeInitial() {
        return makeTime(0);
    }

    @Override
    public HLAfloat64Time makeFinal() {
        return makeTime(Double.MAX_VALUE);
    }

    @Override
    public HLAfloat64Interval makeInterval(double value) {
        return new Float64Interval(value);
    }

    @Override
    public HLAfloat64Interval makeZero() {
        return makeInterval(0);
    }

    @Override
    public HLAfloat64Interval makeEpsilon() {
        return makeInterval(Float64Interval.EPSILON);
    }

    @Override
    public HLAfloat64Time decodeTime(byte[] source, int start) throws CouldNotDecode {
        return makeTime(Float64Value.decode(source, start));
    }

    @Override
    public HLAfloat64Interval decodeInterval(byte[] source, int start) throws CouldNotDecode {
        return makeInterval(Float64Value.decode(source, start));
    }
}
