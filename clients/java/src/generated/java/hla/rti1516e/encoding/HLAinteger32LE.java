// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e.encoding;

/** Encodes and decodes a value of the data type HLAinteger32LE. */
public interface HLAinteger32LE extends DataElement {
    int getValue();

    void setValue(int value);
}
