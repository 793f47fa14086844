// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516e.encoding;

/** Encodes and decodes a value of the data type HLAinteger64BE. */
public interface HLAinteger64BE extends DataElement {
    long getValue();

    void setValue(long value);
}
