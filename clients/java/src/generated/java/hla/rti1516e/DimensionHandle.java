// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e;

import java.io.Serializable;

/** A handle that the RTI issues. It can be a map's key. */
public interface DimensionHandle extends Serializable {
    @Override
    boolean equals(Object other);

    @Override
    int hashCode();

    @Override
    String toString();

    int encodedLength();

    void encode(byte[] target, int offset);
}
