// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e.time;

import hla.rti1516e.*;
import hla.rti1516e.exceptions.*;

/** A logical time that is a double. */
public interface HLAfloat64Time extends LogicalTime<HLAfloat64Time, HLAfloat64Interval> {
    double getValue();

    boolean isInitial();

    boolean isFinal();

    HLAfloat64Time add(HLAfloat64Interval interval) throws IllegalTimeArithmetic;

    HLAfloat64Time subtract(HLAfloat64Interval interval) throws IllegalTimeArithmetic;

    HLAfloat64Interval distance(HLAfloat64Time other);

    int compareTo(HLAfloat64Time other);

    int encodedLength();

    void encode(byte[] target, int start) throws CouldNotEncode;
}
