// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e.encoding;

/** Encodes and decodes a value of the data type HLAinteger64LE. */
public interface HLAinteger64LE extends DataElement {
    long getValue();

    void setValue(long value);
}
