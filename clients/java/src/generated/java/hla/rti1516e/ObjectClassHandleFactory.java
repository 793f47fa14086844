// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e;

import hla.rti1516e.exceptions.*;
import java.io.Serializable;

/** Decodes what {@link ObjectClassHandle#encode} gives, or a handle in a MOM value. */
public interface ObjectClassHandleFactory extends Serializable {
    ObjectClassHandle decode(byte[] source, int offset) throws CouldNotDecode, FederateNotExecutionMember, NotConnected,
            RTIinternalError;
}
