// clients/generate writes this file from clients/generator/java_values.
package wshla.rti1516e.encoding;

import hla.rti1516e.encoding.DataElement;
import hla.rti1516e.encoding.HLAfixedRecord;

final class FixedRecordElement extends Sequence<HLAfixedRecord, DataElement> implements HLAfixedRecord {
    @Override
    public void add(DataElement field) {
        append(field);
    }
}
