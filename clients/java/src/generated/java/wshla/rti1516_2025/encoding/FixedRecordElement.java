// clients/generate writes this file from clients/generator/java_values.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.DataElement;
import hla.rti1516_2025.encoding.HLAfixedRecord;

final class FixedRecordElement extends Sequence<HLAfixedRecord, DataElement> implements HLAfixedRecord {
    @Override
    public void add(DataElement field) {
        append(field);
    }
}
