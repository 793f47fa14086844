// clients/generate writes this file from clients/generator/java_values.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.ByteWrapper;
import hla.rti1516_2025.encoding.DataElement;
import hla.rti1516_2025.encoding.DecoderException;
import hla.rti1516_2025.encoding.HLAvariantRecord;

/** The alternative starts at the largest boundary of them all. A discriminant with none stands alone, unpadded. */
final class VariantRecordElement<T extends DataElement> extends Variant<HLAvariantRecord<T>, T>
        implements HLAvariantRecord<T> {
    VariantRecordElement(T discriminant) {
        super(discriminant);
    }

    @Override
    public int getOctetBoundary() {
        return Math.max(getDiscriminant() == null ? 1 : Parts.boundary(getDiscriminant()), alternativesBoundary());
    }

    private int alternativesBoundary() {
        return Parts.largestBoundary(alternatives.values());
    }

    @Override
    public int getEncodedLength() {
        DataElement alternative = chosen();
        int length = getDiscriminant().getEncodedLength();
        return alternative == null ? length : Parts.end(Parts.roundUp(length, alternativesBoundary()), alternative);
    }

    @Override
    void write(ByteWrapper target) {
        DataElement alternative = chosen();
        Parts.write(target, getDiscriminant());
        if (alternative != null) {
            Parts.pad(target, alternativesBoundary());
            Parts.write(target, alternative);
        }
    }

    @Override
    void read(ByteWrapper source) throws DecoderException {
        readDiscriminant(source);
        DataElement alternative = chosen();
        if (alternative != null) {
            Parts.skipPadding(source, alternativesBoundary());
            Parts.read(source, alternative);
        }
    }
}
