// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e;

import hla.rti1516e.exceptions.*;
import hla.rti1516e.time.*;
import java.io.Serializable;

/** An immutable point on a federation's time axis. */
public interface LogicalTime<T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>>
        extends Comparable<T>, Serializable {
    boolean isInitial();

    boolean isFinal();

    /** A later time. Only a zero interval gives the same time. */
    T add(U interval) throws IllegalTimeArithmetic, InvalidLogicalTimeInterval;

    /** An earlier time. Only a zero interval gives the same time. */
    T subtract(U interval) throws IllegalTimeArithmetic, InvalidLogicalTimeInterval;

    /** The interval from the earlier of the two times to the later. */
    U distance(T other) throws InvalidLogicalTime;

    int compareTo(T other);

    boolean equals(Object other);

    int hashCode();

    String toString();

    /** How many bytes {@link #encode} writes. */
    int encodedLength();

    void encode(byte[] target, int start) throws CouldNotEncode;
}
