// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516e.encoding;

/** Encodes and decodes a value of the data type HLAfloat32BE. */
public interface HLAfloat32BE extends DataElement {
    float getValue();

    void setValue(float value);
}
