// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e.time;

import hla.rti1516e.*;
import hla.rti1516e.exceptions.*;

/** An interval of logical time that is a double. */
public interface HLAfloat64Interval extends LogicalTimeInterval<HLAfloat64Interval> {
    double getValue();

    boolean isZero();

    boolean isEpsilon();

    HLAfloat64Interval add(HLAfloat64Interval other) throws IllegalTimeArithmetic, InvalidLogicalTimeInterval;

    HLAfloat64Interval subtract(HLAfloat64Interval other) throws IllegalTimeArithmetic, InvalidLogicalTimeInterval;

    int compareTo(HLAfloat64Interval other);

    int encodedLength();

    void encode(byte[] target, int start) throws CouldNotEncode;
}
