// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e.encoding;

/** Encodes and decodes a value of the data type HLAinteger64BE. */
public interface HLAinteger64BE extends DataElement {
    long getValue();

    void setValue(long value);
}
