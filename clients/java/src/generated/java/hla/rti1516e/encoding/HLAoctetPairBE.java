// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e.encoding;

/** Encodes and decodes a value of the data type HLAoctetPairBE. */
public interface HLAoctetPairBE extends DataElement {
    short getValue();

    void setValue(short value);
}
