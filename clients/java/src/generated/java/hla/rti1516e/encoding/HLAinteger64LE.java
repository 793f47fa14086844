// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516e.encoding;

/** Encodes and decodes a value of the data type HLAinteger64LE. */
public interface HLAinteger64LE extends DataElement {
    long getValue();

    void setValue(long value);
}
