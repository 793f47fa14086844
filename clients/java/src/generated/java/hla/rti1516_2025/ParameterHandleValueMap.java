// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516_2025;

import hla.rti1516_2025.encoding.ByteWrapper;
import java.io.Serializable;
import java.util.Map;

/** wshla takes any implementation of this. */
public interface ParameterHandleValueMap extends Map<ParameterHandle, byte[]>, Cloneable, Serializable {
    /** Wraps the key's value without copying it. Gives null if there is none. */
    ByteWrapper getValueReference(ParameterHandle key);

    /** Wraps the key's value without copying it. Gives null if there is none. */
    ByteWrapper getValueReference(ParameterHandle key, ByteWrapper reused);

    ParameterHandleValueMap clone();
}
