// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516e.encoding;

import hla.rti1516e.encoding.*;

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
}
