// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e;

import hla.rti1516e.exceptions.*;
import hla.rti1516e.time.*;
import java.io.Serializable;

/** Makes and decodes the times and intervals of one time type. */
public interface LogicalTimeFactory<T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>>
        extends Serializable {
    /** The name that chooses this time type when a federation is created. */
    String getName();

    T makeInitial();

    T makeFinal();

    U makeZero();

    U makeEpsilon();

    T decodeTime(byte[] source, int start) throws CouldNotDecode;

    U decodeInterval(byte[] source, int start) throws CouldNotDecode;
}
