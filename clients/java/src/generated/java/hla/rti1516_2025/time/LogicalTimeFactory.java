// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.time;

import hla.rti1516_2025.*;
import hla.rti1516_2025.exceptions.*;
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
