// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.time;

import hla.rti1516_2025.*;
import hla.rti1516_2025.exceptions.*;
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
