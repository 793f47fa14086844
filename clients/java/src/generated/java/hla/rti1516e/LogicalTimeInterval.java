// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e;

import hla.rti1516e.exceptions.*;
import hla.rti1516e.time.*;
import java.io.Serializable;

/** An immutable length of logical time, such as a lookahead. */
public interface LogicalTimeInterval<U extends LogicalTimeInterval<U>> extends Comparable<U>, Serializable {
    boolean isZero();

    /** Whether this is the shortest interval above zero. */
    boolean isEpsilon();

    U add(U other) throws IllegalTimeArithmetic, InvalidLogicalTimeInterval;

    U subtract(U other) throws IllegalTimeArithmetic, InvalidLogicalTimeInterval;

    int compareTo(U other);

    boolean equals(Object other);

    int hashCode();

    String toString();

    /** How many bytes {@link #encode} writes. */
    int encodedLength();

    void encode(byte[] target, int start) throws CouldNotEncode;
}
