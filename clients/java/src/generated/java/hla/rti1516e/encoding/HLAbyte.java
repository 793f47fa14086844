// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516e.encoding;

/** Encodes and decodes a value of the data type HLAbyte. */
public interface HLAbyte extends DataElement {
    byte getValue();

    void setValue(byte value);
}
