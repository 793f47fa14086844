// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516e.encoding;

/** Encodes and decodes a value of the data type HLAinteger16BE. */
public interface HLAinteger16BE extends DataElement {
    short getValue();

    void setValue(short value);
}
