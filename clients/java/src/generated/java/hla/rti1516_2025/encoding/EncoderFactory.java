// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.*;
import hla.rti1516_2025.time.*;

/** Makes an element of each standard data type. With no value given, a number is zero and a string is empty. */
public interface EncoderFactory {
    HLAboolean createHLAboolean();

    HLAboolean createHLAboolean(boolean value);

    HLAASCIIchar createHLAASCIIchar();

    HLAASCIIchar createHLAASCIIchar(byte value);

    HLAbyte createHLAbyte();

    HLAbyte createHLAbyte(byte value);

    HLAoctet createHLAoctet();

    HLAoctet createHLAoctet(byte value);

    HLAinteger16BE createHLAinteger16BE();

    HLAinteger16BE createHLAinteger16BE(short value);

    HLAinteger16LE createHLAinteger16LE();

    HLAinteger16LE createHLAinteger16LE(short value);

    HLAoctetPairBE createHLAoctetPairBE();

    HLAoctetPairBE createHLAoctetPairBE(short value);

    HLAoctetPairLE createHLAoctetPairLE();

    HLAoctetPairLE createHLAoctetPairLE(short value);

    HLAunicodeChar createHLAunicodeChar();

    HLAunicodeChar createHLAunicodeChar(short value);

    HLAunsignedInteger16BE createHLAunsignedInteger16BE();

    HLAunsignedInteger16BE createHLAunsignedInteger16BE(short value);

    HLAunsignedInteger16LE createHLAunsignedInteger16LE();

    HLAunsignedInteger16LE createHLAunsignedInteger16LE(short value);

    HLAinteger32BE createHLAinteger32BE();

    HLAinteger32BE createHLAinteger32BE(int value);

    HLAinteger32LE createHLAinteger32LE();

    HLAinteger32LE createHLAinteger32LE(int value);

    HLAunsignedInteger32BE createHLAunsignedInteger32BE();

    HLAunsignedInteger32BE createHLAunsignedInteger32BE(int value);

    HLAunsignedInteger32LE createHLAunsignedInteger32LE();

    HLAunsignedInteger32LE createHLAunsignedInteger32LE(int value);

    HLAinteger64BE createHLAinteger64BE();

    HLAinteger64BE createHLAinteger64BE(long value);

    HLAinteger64LE createHLAinteger64LE();

    HLAinteger64LE createHLAinteger64LE(long value);

    HLAunsignedInteger64BE createHLAunsignedInteger64BE();

    HLAunsignedInteger64BE createHLAunsignedInteger64BE(long value);

    HLAunsignedInteger64LE createHLAunsignedInteger64LE();

    HLAunsignedInteger64LE createHLAunsignedInteger64LE(long value);

    HLAfloat32BE createHLAfloat32BE();

    HLAfloat32BE createHLAfloat32BE(float value);

    HLAfloat32LE createHLAfloat32LE();

    HLAfloat32LE createHLAfloat32LE(float value);

    HLAfloat64BE createHLAfloat64BE();

    HLAfloat64BE createHLAfloat64BE(double value);

    HLAfloat64LE createHLAfloat64LE();

    HLAfloat64LE createHLAfloat64LE(double value);

    HLAASCIIstring createHLAASCIIstring();

    HLAASCIIstring createHLAASCIIstring(String value);

    HLAunicodeString createHLAunicodeString();

    HLAunicodeString createHLAunicodeString(String value);

    HLAopaqueData createHLAopaqueData();

    HLAopaqueData createHLAopaqueData(byte[] value);

    HLAfixedRecord createHLAfixedRecord();

    <T extends DataElement>
            HLAfixedArray<T> createHLAfixedArray(DataElementFactory<T> factory, int size);

    @SuppressWarnings("unchecked")
    <T extends DataElement>
            HLAfixedArray<T> createHLAfixedArray(T... items);

    @SuppressWarnings("unchecked")
    <T extends DataElement>
            HLAvariableArray<T> createHLAvariableArray(DataElementFactory<T> factory, T... items);

    <T extends DataElement>
            HLAvariantRecord<T> createHLAvariantRecord(T discriminant);

    <T extends DataElement>
            HLAextendableVariantRecord<T> createHLAextendableVariantRecord(T discriminant);

    HLAattributeHandle createHLAattributeHandle(RTIambassador rti);

    HLAattributeHandle createHLAattributeHandle(RTIambassador rti, AttributeHandle value);

    HLAdimensionHandle createHLAdimensionHandle(RTIambassador rti);

    HLAdimensionHandle createHLAdimensionHandle(RTIambassador rti, DimensionHandle value);

    HLAfederateHandle createHLAfederateHandle(RTIambassador rti);

    HLAfederateHandle createHLAfederateHandle(RTIambassador rti, FederateHandle value);

    HLAinteractionClassHandle createHLAinteractionClassHandle(RTIambassador rti);

    HLAinteractionClassHandle createHLAinteractionClassHandle(RTIambassador rti, InteractionClassHandle value);

    HLAmessageRetractionHandle createHLAmessageRetractionHandle(RTIambassador rti);

    HLAmessageRetractionHandle createHLAmessageRetractionHandle(RTIambassador rti, MessageRetractionHandle value);

    HLAobjectClassHandle createHLAobjectClassHandle(RTIambassador rti);

    HLAobjectClassHandle createHLAobjectClassHandle(RTIambassador rti, ObjectClassHandle value);

    HLAobjectInstanceHandle createHLAobjectInstanceHandle(RTIambassador rti);

    HLAobjectInstanceHandle createHLAobjectInstanceHandle(RTIambassador rti, ObjectInstanceHandle value);

    HLAparameterHandle createHLAparameterHandle(RTIambassador rti);

    HLAparameterHandle createHLAparameterHandle(RTIambassador rti, ParameterHandle value);

    HLAregionHandle createHLAregionHandle(RTIambassador rti);

    HLAregionHandle createHLAregionHandle(RTIambassador rti, RegionHandle value);

    HLAtransportationTypeHandle createHLAtransportationTypeHandle(RTIambassador rti);

    HLAtransportationTypeHandle createHLAtransportationTypeHandle(RTIambassador rti, TransportationTypeHandle value);

    <T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>>
            HLAlogicalTime<T, U> createHLAlogicalTime(RTIambassador rti);

    <T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>>
            HLAlogicalTime<T, U> createHLAlogicalTime(RTIambassador rti, T value);

    <T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>>
            HLAlogicalTimeInterval<T, U> createHLAlogicalTimeInterval(RTIambassador rti);

    <T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>>
            HLAlogicalTimeInterval<T, U> createHLAlogicalTimeInterval(RTIambassador rti, U value);
}
