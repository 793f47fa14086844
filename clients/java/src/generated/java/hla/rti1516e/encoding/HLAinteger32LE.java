// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516e.encoding;

/** Encodes and decodes a value of the data type HLAinteger32LE. */
public interface HLAinteger32LE extends DataElement {
    int getValue();

    void setValue(int value);
}
