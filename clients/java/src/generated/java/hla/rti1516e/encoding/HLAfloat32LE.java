// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e.encoding;

/** Encodes and decodes a value of the data type HLAfloat32LE. */
public interface HLAfloat32LE extends DataElement {
    float getValue();

    void setValue(float value);
}
