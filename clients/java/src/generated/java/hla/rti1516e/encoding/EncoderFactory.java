// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e.encoding;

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

    HLAinteger32BE createHLAinteger32BE();

    HLAinteger32BE createHLAinteger32BE(int value);

    HLAinteger32LE createHLAinteger32LE();

    HLAinteger32LE createHLAinteger32LE(int value);

    HLAinteger64BE createHLAinteger64BE();

    HLAinteger64BE createHLAinteger64BE(long value);

    HLAinteger64LE createHLAinteger64LE();

    HLAinteger64LE createHLAinteger64LE(long value);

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
}
