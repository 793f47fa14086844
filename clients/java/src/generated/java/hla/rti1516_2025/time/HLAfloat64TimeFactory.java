// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.time;

import hla.rti1516_2025.*;
import hla.rti1516_2025.exceptions.*;

/** Makes and decodes times and intervals that are a double. */
public interface HLAfloat64TimeFactory extends LogicalTimeFactory<HLAfloat64Time, HLAfloat64Interval> {
    String NAME = "HLAfloat64Time";

    String getName();

    HLAfloat64Time makeTime(double value);

    HLAfloat64Time makeInitial();

    HLAfloat64Time makeFinal();

    HLAfloat64Interval makeInterval(double value);

    HLAfloat64Interval makeZero();

    HLAfloat64Interval makeEpsilon();

    HLAfloat64Time decodeTime(byte[] source, int start) throws CouldNotDecode;

    HLAfloat64Interval decodeInterval(byte[] source, int start) throws CouldNotDecode;
}
