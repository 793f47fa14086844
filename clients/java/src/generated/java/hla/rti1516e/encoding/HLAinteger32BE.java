// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516e.encoding;

/** Encodes and decodes a value of the data type HLAinteger32BE. */
public interface HLAinteger32BE extends DataElement {
    int getValue();

    void setValue(int value);
}
