// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516e.encoding;

/** Encodes and decodes a value of the data type HLAfloat64BE. */
public interface HLAfloat64BE extends DataElement {
    double getValue();

    void setValue(double value);
}
