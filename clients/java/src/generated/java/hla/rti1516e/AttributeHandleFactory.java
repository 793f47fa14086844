// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e;

import hla.rti1516e.exceptions.*;
import java.io.Serializable;

/** Decodes what {@link AttributeHandle#encode} gives, or a handle in a MOM value. */
public interface AttributeHandleFactory extends Serializable {
    AttributeHandle decode(byte[] source, int offset) throws CouldNotDecode, FederateNotExecutionMember, NotConnected,
            RTIinternalError;
}
