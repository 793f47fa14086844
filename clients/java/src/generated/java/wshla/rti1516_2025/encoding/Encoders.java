// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.*;
import hla.rti1516_2025.encoding.*;
import hla.rti1516_2025.time.*;

/** wshla's EncoderFactory. It has no state, so threads may share it. An element is for one thread at a time. */
public final class Encoders implements EncoderFactory {
    @Override
    public HLAboolean createHLAboolean() {
        return new BooleanElement();
    }

    @Override
    public HLAboolean createHLAboolean(boolean value) {
        return new BooleanElement(value);
    }

    @Override
    public HLAASCIIchar createHLAASCIIchar() {
        return new ASCIIcharElement();
    }

    @Override
    public HLAASCIIchar createHLAASCIIchar(byte value) {
        return new ASCIIcharElement(value);
    }

    @Override
    public HLAbyte createHLAbyte() {
        return new ByteElement();
    }

    @Override
    public HLAbyte createHLAbyte(byte value) {
        return new ByteElement(value);
    }

    @Override
    public HLAoctet createHLAoctet() {
        return new OctetElement();
    }

    @Override
    public HLAoctet createHLAoctet(byte value) {
        return new OctetElement(value);
    }

    @Override
    public HLAinteger16BE createHLAinteger16BE() {
        return new Integer16BEElement();
    }

    @Override
    public HLAinteger16BE createHLAinteger16BE(short value) {
        return new Integer16BEElement(value);
    }

    @Override
    public HLAinteger16LE createHLAinteger16LE() {
        return new Integer16LEElement();
    }

    @Override
    public HLAinteger16LE createHLAinteger16LE(short value) {
        return new Integer16LEElement(value);
    }

    @Override
    public HLAoctetPairBE createHLAoctetPairBE() {
        return new OctetPairBEElement();
    }

    @Override
    public HLAoctetPairBE createHLAoctetPairBE(short value) {
        return new OctetPairBEElement(value);
    }

    @Override
    public HLAoctetPairLE createHLAoctetPairLE() {
        return new OctetPairLEElement();
    }

    @Override
    public HLAoctetPairLE createHLAoctetPairLE(short value) {
        return new OctetPairLEElement(value);
    }

    @Override
    public HLAunicodeChar createHLAunicodeChar() {
        return new UnicodeCharElement();
    }

    @Override
    public HLAunicodeChar createHLAunicodeChar(short value) {
        return new UnicodeCharElement(value);
    }

    @Override
    public HLAunsignedInteger16BE createHLAunsignedInteger16BE() {
        return new UnsignedInteger16BEElement();
    }

    @Override
    public HLAunsignedInteger16BE createHLAunsignedInteger16BE(short value) {
        return new UnsignedInteger16BEElement(value);
    }

    @Override
    public HLAunsignedInteger16LE createHLAunsignedInteger16LE() {
        return new UnsignedInteger16LEElement();
    }

    @Override
    public HLAunsignedInteger16LE createHLAunsignedInteger16LE(short value) {
        return new UnsignedInteger16LEElement(value);
    }

    @Override
    public HLAinteger32BE createHLAinteger32BE() {
        return new Integer32BEElement();
    }

    @Override
    public HLAinteger32BE createHLAinteger32BE(int value) {
        return new Integer32BEElement(value);
    }

    @Override
    public HLAinteger32LE createHLAinteger32LE() {
        return new Integer32LEElement();
    }

    @Override
    public HLAinteger32LE createHLAinteger32LE(int value) {
        return new Integer32LEElement(value);
    }

    @Override
    public HLAunsignedInteger32BE createHLAunsignedInteger32BE() {
        return new UnsignedInteger32BEElement();
    }

    @Override
    public HLAunsignedInteger32BE createHLAunsignedInteger32BE(int value) {
        return new UnsignedInteger32BEElement(value);
    }

    @Override
    public HLAunsignedInteger32LE createHLAunsignedInteger32LE() {
        return new UnsignedInteger32LEElement();
    }

    @Override
    public HLAunsignedInteger32LE createHLAunsignedInteger32LE(int value) {
        return new UnsignedInteger32LEElement(value);
    }

    @Override
    public HLAinteger64BE createHLAinteger64BE() {
        return new Integer64BEElement();
    }

    @Override
    public HLAinteger64BE createHLAinteger64BE(long value) {
        return new Integer64BEElement(value);
    }

    @Override
    public HLAinteger64LE createHLAinteger64LE() {
        return new Integer64LEElement();
    }

    @Override
    public HLAinteger64LE createHLAinteger64LE(long value) {
        return new Integer64LEElement(value);
    }

    @Override
    public HLAunsignedInteger64BE createHLAunsignedInteger64BE() {
        return new UnsignedInteger64BEElement();
    }

    @Override
    public HLAunsignedInteger64BE createHLAunsignedInteger64BE(long value) {
        return new UnsignedInteger64BEElement(value);
    }

    @Override
    public HLAunsignedInteger64LE createHLAunsignedInteger64LE() {
        return new UnsignedInteger64LEElement();
    }

    @Override
    public HLAunsignedInteger64LE createHLAunsignedInteger64LE(long value) {
        return new UnsignedInteger64LEElement(value);
    }

    @Override
    public HLAfloat32BE createHLAfloat32BE() {
        return new Float32BEElement();
    }

    @Override
    public HLAfloat32BE createHLAfloat32BE(float value) {
        return new Float32BEElement(value);
    }

    @Override
    public HLAfloat32LE createHLAfloat32LE() {
        return new Float32LEElement();
    }

    @Override
    public HLAfloat32LE createHLAfloat32LE(float value) {
        return new Float32LEElement(value);
    }

    @Override
    public HLAfloat64BE createHLAfloat64BE() {
        return new Float64BEElement();
    }

    @Override
    public HLAfloat64BE createHLAfloat64BE(double value) {
        return new Float64BEElement(value);
    }

    @Override
    public HLAfloat64LE createHLAfloat64LE() {
        return new Float64LEElement();
    }

    @Override
    public HLAfloat64LE createHLAfloat64LE(double value) {
        return new Float64LEElement(value);
    }

    @Override
    public HLAASCIIstring createHLAASCIIstring() {
        return new ASCIIstringElement();
    }

    @Override
    public HLAASCIIstring createHLAASCIIstring(String value) {
        return new ASCIIstringElement(value);
    }

    @Override
    public HLAunicodeString createHLAunicodeString() {
        return new UnicodeStringElement();
    }

    @Override
    public HLAunicodeString createHLAunicodeString(String value) {
        return new UnicodeStringElement(value);
    }

    @Override
    public HLAopaqueData createHLAopaqueData() {
        return new OpaqueDataElement();
    }

    @Override
    public HLAopaqueData createHLAopaqueData(byte[] value) {
        return new OpaqueDataElement(value);
    }

    @Override
    public HLAfixedRecord createHLAfixedRecord() {
        return new FixedRecordElement();
    }

    @Override
    public <T extends DataElement>
            HLAfixedArray<T> createHLAfixedArray(DataElementFactory<T> factory, int size) {
        return new FixedArrayElement<>(factory, size);
    }

    @SuppressWarnings("unchecked")
    @Override
    public <T extends DataElement>
            HLAfixedArray<T> createHLAfixedArray(T... items) {
        return new FixedArrayElement<>(items);
    }

    @SuppressWarnings("unchecked")
    @Override
    public <T extends DataElement>
            HLAvariableArray<T> createHLAvariableArray(DataElementFactory<T> factory, T... items) {
        return new VariableArrayElement<>(factory, items);
    }

    @Override
    public <T extends DataElement>
            HLAvariantRecord<T> createHLAvariantRecord(T discriminant) {
        return new VariantRecordElement<>(discriminant);
    }

    @Override
    public <T extends DataElement>
            HLAextendableVariantRecord<T> createHLAextendableVariantRecord(T discriminant) {
        return new ExtendableVariantRecordElement<>(discriminant);
    }

    @Override
    public HLAattributeHandle createHLAattributeHandle(RTIambassador rti) {
        return new AttributeHandleElement(rti);
    }

    @Override
    public HLAattributeHandle createHLAattributeHandle(RTIambassador rti, AttributeHandle value) {
        return new AttributeHandleElement(rti, value);
    }

    @Override
    public HLAdimensionHandle createHLAdimensionHandle(RTIambassador rti) {
        return new DimensionHandleElement(rti);
    }

    @Override
    public HLAdimensionHandle createHLAdimensionHandle(RTIambassador rti, DimensionHandle value) {
        return new DimensionHandleElement(rti, value);
    }

    @Override
    public HLAfederateHandle createHLAfederateHandle(RTIambassador rti) {
        return new FederateHandleElement(rti);
    }

    @Override
    public HLAfederateHandle createHLAfederateHandle(RTIambassador rti, FederateHandle value) {
        return new FederateHandleElement(rti, value);
    }

    @Override
    public HLAinteractionClassHandle createHLAinteractionClassHandle(RTIambassador rti) {
        return new InteractionClassHandleElement(rti);
    }

    @Override
    public HLAinteractionClassHandle createHLAinteractionClassHandle(RTIambassador rti, InteractionClassHandle value) {
        return new InteractionClassHandleElement(rti, value);
    }

    @Override
    public HLAmessageRetractionHandle createHLAmessageRetractionHandle(RTIambassador rti) {
        return new MessageRetractionHandleElement(rti);
    }

    @Override
    public HLAmessageRetractionHandle createHLAmessageRetractionHandle(RTIambassador rti,
            MessageRetractionHandle value) {
        return new MessageRetractionHandleElement(rti, value);
    }

    @Override
    public HLAobjectClassHandle createHLAobjectClassHandle(RTIambassador rti) {
        return new ObjectClassHandleElement(rti);
    }

    @Override
    public HLAobjectClassHandle createHLAobjectClassHandle(RTIambassador rti, ObjectClassHandle value) {
        return new ObjectClassHandleElement(rti, value);
    }

    @Override
    public HLAobjectInstanceHandle createHLAobjectInstanceHandle(RTIambassador rti) {
        return new ObjectInstanceHandleElement(rti);
    }

    @Override
    public HLAobjectInstanceHandle createHLAobjectInstanceHandle(RTIambassador rti, ObjectInstanceHandle value) {
        return new ObjectInstanceHandleElement(rti, value);
    }

    @Override
    public HLAparameterHandle createHLAparameterHandle(RTIambassador rti) {
        return new ParameterHandleElement(rti);
    }

    @Override
    public HLAparameterHandle createHLAparameterHandle(RTIambassador rti, ParameterHandle value) {
        return new ParameterHandleElement(rti, value);
    }

    @Override
    public HLAregionHandle createHLAregionHandle(RTIambassador rti) {
        return new RegionHandleElement(rti);
    }

    @Override
    public HLAregionHandle createHLAregionHandle(RTIambassador rti, RegionHandle value) {
        return new RegionHandleElement(rti, value);
    }

    @Override
    public HLAtransportationTypeHandle createHLAtransportationTypeHandle(RTIambassador rti) {
        return new TransportationTypeHandleElement(rti);
    }

    @Override
    public HLAtransportationTypeHandle createHLAtransportationTypeHandle(RTIambassador rti,
            TransportationTypeHandle value) {
        return new TransportationTypeHandleElement(rti, value);
    }

    @Override
    public <T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>>
            HLAlogicalTime<T, U> createHLAlogicalTime(RTIambassador rti) {
        return new LogicalTimeElement<>(rti);
    }

    @Override
    public <T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>>
            HLAlogicalTime<T, U> createHLAlogicalTime(RTIambassador rti, T value) {
        return new LogicalTimeElement<>(rti, value);
    }

    @Override
    public <T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>>
            HLAlogicalTimeInterval<T, U> createHLAlogicalTimeInterval(RTIambassador rti) {
        return new LogicalTimeIntervalElement<>(rti);
    }

    @Override
    public <T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>>
            HLAlogicalTimeInterval<T, U> createHLAlogicalTimeInterval(RTIambassador rti, U value) {
        return new LogicalTimeIntervalElement<>(rti, value);
    }
}
