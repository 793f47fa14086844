// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516_2025;

import java.io.Serializable;

/** Makes an empty {@link AttributeHandleValueMap}. */
public interface AttributeHandleValueMapFactory extends Serializable {
    AttributeHandleValueMap create(int capacity);
}
