// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516e.time;

import hla.rti1516e.exceptions.*;
import hla.rti1516e.time.*;

/** wshla's factory for HLAinteger64Time. */
public final class Integer64TimeFactory implements HLAinteger64TimeFactory {
    private static final long serialVersionUID = 1;

    @Override
    public String getName() {
        return NAME;
    }

    @Override
    public HLAinteger64Time makeTime(long value) {
        return new Integer64Time(value);
    }

    @Override
    public HLAinteger64Time makeInitial() {
        return makeTime(0);
    }

    @Override
    public HLAinteger64Time makeFinal() {
        return makeTime(Long.MAX_VALUE);
    }

    @Override
    public HLAinteger64Interval makeInterval(long value) {
        return new Integer64Interval(value);
    }

    @Override
    public HLAinteger64Interval makeZero() {
        return makeInterval(0);
    }

    @Override
    public HLAinteger64Interval makeEpsilon() {
        return makeInterval(Integer64Interval.EPSILON);
    }

    @Override
    public HLAinteger64Time decodeTime(byte[] source, int start) throws CouldNotDecode {
        return makeTime(Integer64Value.decode(source, start));
    }

    @Override
    public HLAinteger64Interval decodeInterval(byte[] source, int start) throws CouldNotDecode {
        return makeInterval(Integer64Value.decode(source, start));
    }
}
