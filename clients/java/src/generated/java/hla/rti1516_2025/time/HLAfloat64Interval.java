// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516_2025.time;

import hla.rti1516_2025.exceptions.CouldNotEncode;
import hla.rti1516_2025.exceptions.IllegalTimeArithmetic;
import hla.rti1516_2025.exceptions.InvalidLogicalTimeInterval;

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
