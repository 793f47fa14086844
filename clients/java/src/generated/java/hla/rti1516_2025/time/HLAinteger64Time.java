// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.time;

import hla.rti1516_2025.*;
import hla.rti1516_2025.exceptions.*;

/** A logical time that is a long. */
public interface HLAinteger64Time extends LogicalTime<HLAinteger64Time, HLAinteger64Interval> {
    long getValue();

    boolean isInitial();

    boolean isFinal();

    HLAinteger64Time add(HLAinteger64Interval interval) throws IllegalTimeArithmetic;

    HLAinteger64Time subtract(HLAinteger64Interval interval) throws IllegalTimeArithmetic;

    HLAinteger64Interval distance(HLAinteger64Time other);

    int compareTo(HLAinteger64Time other);

    int encodedLength();

    void encode(byte[] target, int start) throws CouldNotEncode;
}
