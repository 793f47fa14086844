// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e;

import hla.rti1516e.exceptions.*;
import java.io.Serializable;

/** Decodes what {@link DimensionHandle#encode} gives, or a handle in a MOM value. */
public interface DimensionHandleFactory extends Serializable {
    DimensionHandle decode(byte[] source, int offset) throws CouldNotDecode, FederateNotExecutionMember, NotConnected,
            RTIinternalError;
}
