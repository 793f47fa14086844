// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e.time;

import hla.rti1516e.*;
import hla.rti1516e.exceptions.*;

/** Makes and decodes times and intervals that are a long. */
public interface HLAinteger64TimeFactory extends LogicalTimeFactory<HLAinteger64Time, HLAinteger64Interval> {
    String NAME = "HLAinteger64Time";

    String getName();

    HLAinteger64Time makeTime(long value);

    HLAinteger64Time makeInitial();

    HLAinteger64Time makeFinal();

    HLAinteger64Interval makeInterval(long value);

    HLAinteger64Interval makeZero();

    HLAinteger64Interval makeEpsilon();

    HLAinteger64Time decodeTime(byte[] source, int start) throws CouldNotDecode;

    HLAinteger64Interval decodeInterval(byte[] source, int start) throws CouldNotDecode;
}
