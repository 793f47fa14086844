// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e.encoding;

/** Encodes and decodes a value of the data type HLAoctetPairLE. */
public interface HLAoctetPairLE extends DataElement {
    short getValue();

    void setValue(short value);
}
