// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.time;

import hla.rti1516_2025.*;
import hla.rti1516_2025.exceptions.*;

/** An interval of logical time that is a long. */
public interface HLAinteger64Interval extends LogicalTimeInterval<HLAinteger64Interval> {
    long getValue();

    boolean isZero();

    boolean isEpsilon();

    HLAinteger64Interval add(HLAinteger64Interval other) throws IllegalTimeArithmetic, InvalidLogicalTimeInterval;

    HLAinteger64Interval subtract(HLAinteger64Interval other) throws IllegalTimeArithmetic, InvalidLogicalTimeInterval;

    int compareTo(HLAinteger64Interval other);

    int encodedLength();

    void encode(byte[] target, int start) throws CouldNotEncode;
}
