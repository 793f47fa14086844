// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e.encoding;

/** Encodes and decodes a value of the data type HLAinteger32BE. */
public interface HLAinteger32BE extends DataElement {
    int getValue();

    void setValue(int value);
}
