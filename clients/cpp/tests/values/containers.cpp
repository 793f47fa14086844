#include "elements.h"

#include <optional>

namespace {

HLAfixedRecord record_of(DataElement const& first, DataElement const& second) {
    HLAfixedRecord record;
    record.appendElement(first);
    record.appendElement(second);
    return record;
}

TEST(Containers, BorrowedElementsAreReadAndWrittenAndCopiesAreIndependent) {
    Integer16 variable = 1;
    HLAinteger16BE number(&variable);
    HLAASCIIstring name;
    HLAfixedRecord inner;
    HLAfixedRecord record;
    record.appendElementPointer(&number);
    record.appendElementPointer(&inner);
    inner.appendElementPointer(&name);
    name = "A";
    EXPECT_BYTES(record, "00010000 00000001 41");

    HLAfixedRecord const copy(record);
    record.decode(from_hex("00020000 00000001 42"));
    EXPECT_EQ(variable, 2);
    EXPECT_EQ(name.get(), "B");
    record.set(0, HLAinteger16BE(3));
    EXPECT_EQ(variable, 3);
    EXPECT_EQ(&record[0], &number);
    EXPECT_BYTES(copy, "00010000 00000001 41");
}

TEST(Containers, AnElementMayChangeAfterItWasAdded) {
    // TrickHLA connects an array to its variables in this way.
    float variable = 1;
    HLAfixedArray array(HLAfloat32BE(), 2);
    const_cast<HLAfloat32BE&>(as<HLAfloat32BE>(array.get(0))).setDataPointer(&variable);
    std::optional<HLAfloat32BE> second(0.0F);
    array.setElementPointer(1, &*second);
    second.emplace(2.0F);
    EXPECT_BYTES(array, "3F800000 40000000");
}

TEST(Containers, AnElementMayBeSetToItself) {
    HLAvariableArray array{HLAoctet()};
    array.addElement(HLAoctet(1));
    array.addElement(array.get(0));
    array.set(0, array.get(0));
    array.setElementPointer(1, const_cast<DataElement*>(&array.get(1)));
    EXPECT_BYTES(array, "00000002 0101");
}

TEST(Containers, AWrongElementOrIndexIsRefusedAndChangesNothing) {
    HLAfixedRecord record = record_of(HLAoctet(1), HLAoctet(2));
    HLAvariableArray array(record);
    EXPECT_REFUSED(array.addElement(record_of(HLAoctet(), HLAboolean())),
                   L"HLAvariableArray was given an element whose type is not that of its prototype");
    EXPECT_REFUSED(record.set(0, HLAboolean()),
                   L"HLAfixedRecord was given an element whose type is not that of its field");
    EXPECT_REFUSED(record.get(2), L"HLAfixedRecord has no element 2, because its size is 2");
    EXPECT_REFUSED(record.appendElementPointer(nullptr), L"HLAfixedRecord was given a null pointer");
    EXPECT_THROW(array.set(0, record), EncoderException);
    EXPECT_BYTES(array, "00000000");
    EXPECT_BYTES(record, "0102");
}

TEST(Containers, TypesAreComparedPartByPart) {
    HLAfixedArray const three(HLAoctet(), 3);
    EXPECT_FALSE(three.isSameTypeAs(HLAfixedArray(HLAoctet(), 2)));
    EXPECT_FALSE(three.isSameTypeAs(HLAfixedArray(HLAboolean(), 3)));
    EXPECT_FALSE(three.isSameTypeAs(HLAvariableArray(HLAoctet())));
    EXPECT_TRUE(three.hasPrototypeSameTypeAs(HLAoctet(1)));
    EXPECT_FALSE(HLAvariableArray(HLAoctet()).isSameTypeAs(HLAvariableArray(HLAboolean())));

    HLAfixedRecord const record = record_of(HLAoctet(), three);
    EXPECT_TRUE(record.hasElementSameTypeAs(1, three));
    EXPECT_FALSE(record.hasElementSameTypeAs(0, three));
    EXPECT_FALSE(record.hasElementSameTypeAs(2, three));
}

TEST(Containers, AnEmptyRecordIsAPrototypeForAnyRecord) {
    HLAvariableArray array{HLAfixedRecord()};
    array.addElement(record_of(HLAoctet(1), HLAinteger64BE(2)));
    EXPECT_BYTES(record_of(HLAoctet(9), array),
                 "09000000 00000000 00000001 00000000 01000000 00000000 0000000000000002");
}

TEST(Containers, AVariableArrayTakesTheSizeOfWhatItDecodes) {
    HLAoctet first;
    HLAvariableArray array(first);
    array.addElementPointer(&first);
    array.decode(from_hex("00000003 010203"));
    EXPECT_EQ(first.get(), 1);
    EXPECT_EQ(as<HLAoctet>(array[2]).get(), 3);
    array.decode(from_hex("00000001 04"));
    EXPECT_BYTES(array, "00000001 04");
    EXPECT_REFUSED(array.decode(from_hex("7FFFFFFF 01")),
                   L"HLAvariableArray has the length 2147483647, but only 1 bytes follow");
    EXPECT_BYTES(array, "00000001 04");
}

/// A federate's own encoding, which does not align itself: a number that is written as one more than it is.
struct Shifted : HLAinteger16BE {
    using HLAinteger16BE::HLAinteger16BE;

    RTI_UNIQUE_PTR<DataElement> clone() const override { return RTI_UNIQUE_PTR<DataElement>(new Shifted(*this)); }

    void encodeInto(std::vector<Octet>& buffer) const override {
        buffer.insert(buffer.end(), {0, static_cast<Octet>(get() + 1)});
    }

    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override {
        set(static_cast<Integer16>(buffer.at(index + 1) - 1));
        return index + 2;
    }
};

TEST(Containers, ASubclassKeepsItsOwnEncoding) {
    Shifted alone(1);
    EXPECT_BYTES(alone, "0002");
    alone.decode(from_hex("0005"));
    EXPECT_EQ(alone.get(), 4);

    HLAfixedRecord record = record_of(HLAoctet(9), alone);
    EXPECT_BYTES(record, "0900 0005");
    record.decode(from_hex("0900 0008"));
    EXPECT_EQ(as<Shifted>(record[1]).get(), 7);
}

TEST(Containers, ASubclassThatDoesNotOverrideCloneMatchesItsOwnPrototype) {
    struct Colour : HLAoctet {
    } colour;
    HLAvariableArray array(colour);
    array.addElementPointer(&colour);
    colour.set(2);
    EXPECT_BYTES(array, "00000001 02");
}

TEST(VariantRecords, TheDiscriminantIsTheLastOneAddedOrSet) {
    HLAinteger16BE borrowed(5);
    HLAvariantRecord record{HLAoctet()};
    record.addVariant(HLAoctet(1), HLAoctet(4));
    record.addVariantPointer(HLAoctet(2), &borrowed);
    EXPECT_BYTES(record, "0200 0005");
    record.setDiscriminant(HLAoctet(1));
    EXPECT_BYTES(record, "0100 04");
    record.setVariant(HLAoctet(2), HLAinteger16BE(6));
    EXPECT_EQ(&record.getVariant(), &borrowed);
    EXPECT_EQ(borrowed.get(), 6);
    record.setVariant(HLAoctet(3), HLAoctet(7));
    EXPECT_BYTES(record, "0300 07");

    const_cast<HLAoctet&>(as<HLAoctet>(record.getDiscriminant())).set(1);
    EXPECT_BYTES(record, "0100 04");
}

TEST(VariantRecords, AWrongTypeIsRefusedAndChangesNothing) {
    HLAvariantRecord record{HLAoctet()};
    record.addVariant(HLAoctet(1), HLAoctet(4));
    record.setDiscriminant(HLAoctet(2));
    EXPECT_REFUSED(record.getVariant(), L"HLAvariantRecord has no alternative for its discriminant");
    EXPECT_REFUSED(record.setDiscriminant(HLAboolean(true)),
                   L"HLAvariantRecord was given an element whose type is not that of its discriminant");
    EXPECT_THROW(record.setVariant(HLAoctet(1), HLAboolean()), EncoderException);
    EXPECT_THROW(record.addVariantPointer(HLAoctet(3), nullptr), EncoderException);
    EXPECT_BYTES(record, "02");

    EXPECT_TRUE(record.isSameTypeAs(HLAoctet(1), HLAoctet()));
    EXPECT_FALSE(record.isSameTypeAs(HLAoctet(2), HLAoctet()));
    EXPECT_FALSE(record.hasMatchingDiscriminantTypeAs(HLAboolean()));
}

TEST(VariantRecords, AnyEncodingOfTrueSelectsItsAlternative) {
    HLAvariantRecord record{HLAboolean()};
    record.addVariant(HLAboolean(true), HLAoctet());
    record.decode(from_hex("FFFFFFFF 07"));
    EXPECT_EQ(as<HLAoctet>(record.getVariant()).get(), 7);
}

TEST(VariantRecords, ABorrowedRecordThatLacksAnAlternativeDoesNotDropItSilently) {
    HLAvariantRecord borrowed{HLAoctet()};
    HLAvariantRecord value{HLAoctet()};
    value.addVariant(HLAoctet(1), HLAoctet(2));
    HLAfixedRecord record;
    record.appendElementPointer(&borrowed);
    EXPECT_REFUSED(record.set(0, value),
                   L"HLAfixedRecord borrows an element that cannot hold the whole of the new value");
    EXPECT_BYTES(borrowed, "00");
}

#if WSHLA_EDITION == 2025

TEST(VariantRecords, AnExtendableOneSendsOnWhatItCouldNotDecode) {
    HLAextendableVariantRecord record{HLAoctet()};
    record.addVariant(HLAoctet(1), HLAinteger32BE(7));
    for (std::string const digits : {"09000000 00000002 AABB", "01000000 00000000"}) {
        EXPECT_EQ(record.decodeFrom(octets(digits + "FF"), 0), octets(digits).size());
        EXPECT_THROW(record.getVariant(), EncoderException);
        EXPECT_BYTES(*record.clone(), digits);
    }
    EXPECT_BYTES(record.setDiscriminant(HLAoctet(1)), "01000000 00000004 00000007");
}

TEST(Containers, TheTemplatesGiveElementsTheirClass) {
    HLAvariableArrayT<HLAunicodeString> names;
    names.decode(from_hex("00000001 00000001 0041"));
    EXPECT_EQ(names.addElement(HLAunicodeString(L"B"))[0].get(), L"A");

    HLAfixedArrayT<HLAvariantRecordT<HLAoctet>> records(1);
    records.set(0, HLAvariantRecordT<HLAoctet>().addVariant(HLAoctet(1), HLAoctet(2)));
    EXPECT_EQ(records.get(0).getDiscriminant().get(), 1);
    EXPECT_BYTES(records, "0102");
    EXPECT_TRUE(records.clone()->isSameTypeAs(records));
}

#endif

} // namespace
