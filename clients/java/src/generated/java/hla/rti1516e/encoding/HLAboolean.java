// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516e.encoding;

/** Encodes and decodes a value of the data type HLAboolean. */
public interface HLAboolean extends DataElement {
    boolean getValue();

    void setValue(boolean value);
}
