// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516e.encoding;

/** Encodes and decodes a value of the data type HLAunicodeString. */
public interface HLAunicodeString extends DataElement {
    String getValue();

    void setValue(String value);
}
