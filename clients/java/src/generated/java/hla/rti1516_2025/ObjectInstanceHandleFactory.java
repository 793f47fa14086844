// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516_2025;

import hla.rti1516_2025.exceptions.*;
import java.io.Serializable;

/** Decodes what {@link ObjectInstanceHandle#encode} gives, or a handle in a MOM value. */
public interface ObjectInstanceHandleFactory extends Serializable {
    ObjectInstanceHandle decode(byte[] source, int offset) throws CouldNotDecode, FederateNotExecutionMember,
            NotConnected, RTIinternalError;
}
