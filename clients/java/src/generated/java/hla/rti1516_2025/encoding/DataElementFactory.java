// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516_2025.encoding;

/** Makes the items of an array as it grows. */
public interface DataElementFactory<T extends DataElement> {
    T createElement(int index);
}
