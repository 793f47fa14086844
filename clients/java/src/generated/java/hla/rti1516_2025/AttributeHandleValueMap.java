// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516_2025;

import hla.rti1516_2025.encoding.ByteWrapper;
import java.io.Serializable;
import java.util.Map;

/** wshla takes any implementation of this. */
public interface AttributeHandleValueMap extends Map<AttributeHandle, byte[]>, Cloneable, Serializable {
    /** Wraps the key's value without copying it. Gives null if there is none. */
    ByteWrapper getValueReference(AttributeHandle key);

    /** Wraps the key's value without copying it. Gives null if there is none. */
    ByteWrapper getValueReference(AttributeHandle key, ByteWrapper reused);

    AttributeHandleValueMap clone();
}
