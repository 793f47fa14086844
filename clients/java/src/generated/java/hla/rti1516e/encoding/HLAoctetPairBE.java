// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516e.encoding;

/** Encodes and decodes a value of the data type HLAoctetPairBE. */
public interface HLAoctetPairBE extends DataElement {
    short getValue();

    void setValue(short value);
}
