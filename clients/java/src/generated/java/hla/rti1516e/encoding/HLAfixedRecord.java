// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516e.encoding;

import java.util.Iterator;

/** Encodes and decodes a value of the data type HLAfixedRecord. */
public interface HLAfixedRecord extends DataElement, Iterable<DataElement> {
    void add(DataElement field);

    int size();

    DataElement get(int index);

    Iterator<DataElement> iterator();
}
