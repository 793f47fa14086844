#include "elements.h"

#include <limits>

namespace {

TEST(BasicElements, ABorrowedVariableIsReadAndWritten) {
    Integer32 variable = 1;
    HLAinteger32BE element(&variable);
    variable = 2;
    EXPECT_BYTES(element, "00000002");
    element.decode(from_hex("00000003"));
    EXPECT_EQ(variable, 3);
    element.set(4);
    EXPECT_EQ(variable, 4);
    element = HLAinteger32BE(5);
    EXPECT_EQ(variable, 5);

    HLAinteger32BE copy(element);
    copy = 6;
    EXPECT_EQ(variable, 5);
    EXPECT_REFUSED(element.setDataPointer(nullptr), L"HLAinteger32BE was given a null pointer");
    EXPECT_EQ(static_cast<Integer32>(element), 5);
}

TEST(BasicElements, AFailedDecodeNamesTheCauseAndKeepsTheValue) {
    HLAfloat64BE number(1.5);
    EXPECT_REFUSED(number.decode(from_hex("3F800000")), L"HLAfloat64BE needs 8 bytes at offset 0, but there are 4");
    EXPECT_REFUSED(number.decodeFrom(octets("00"), std::numeric_limits<size_t>::max()),
                   L"HLAfloat64BE cannot start at offset 18446744073709551615, because there are only 1 bytes");
    EXPECT_EQ(number.get(), 1.5);

    HLAunicodeString name(L"kept");
    EXPECT_REFUSED(name.decode(from_hex("FFFFFFFE")), L"HLAunicodeString has the negative length -2");
    EXPECT_REFUSED(name.decode(from_hex("00000009 0041")),
                   L"HLAunicodeString has the length 9, but only 2 bytes follow");
    EXPECT_EQ(name.get(), L"kept");
}

TEST(BasicElements, TheFirstFieldOfAValueCanBeDecodedAlone) {
    HLAoctet discriminant;
    discriminant.decode(from_hex("02000000 00000007"));
    EXPECT_EQ(discriminant.get(), 2);
}

TEST(BasicElements, EveryNumberButZeroIsTrue) {
    HLAboolean flag;
    flag.decode(from_hex("01000000"));
    EXPECT_TRUE(flag.get());
}

TEST(BasicElements, SurrogatePairsBecomeCharactersAndHalvesPassUnchanged) {
    HLAunicodeString units(std::wstring{0xDE00, 0xD83D, 0xDE00, 0xD83D});
    std::wstring const characters{0xDE00, 0x1F600, 0xD83D};
    EXPECT_EQ(units.get(), characters);
    EXPECT_BYTES(units, "00000004 DE00 D83D DE00 D83D");

    std::wstring decoded;
    HLAunicodeString(&decoded).decode(units.encode());
    EXPECT_EQ(decoded, characters);
}

TEST(BasicElements, ACharacterWithNoEncodingIsRefused) {
    VariableLengthData encoded = bytes("kept");
    EXPECT_REFUSED(HLAunicodeChar(L'\U0001F600').encode(encoded),
                   L"HLAunicodeChar has 16 bits, and cannot hold the character 128512");
    EXPECT_REFUSED(HLAunicodeString(std::wstring{0x110000}).encode(encoded),
                   L"HLAunicodeString holds 1114112, which is no Unicode character");
    EXPECT_EQ(text(encoded), "kept");
}

TEST(BasicElements, TypesAndHashesTellElementsApart) {
    EXPECT_FALSE(HLAinteger32BE().isSameTypeAs(HLAinteger32LE()));
    EXPECT_EQ(HLAinteger16LE(-7).hash(), -7);
    EXPECT_NE(HLAASCIIstring("a").hash(), HLAASCIIstring("b").hash());
}

TEST(OpaqueData, ABorrowedBufferIsReadAndWrittenWithinItsCapacity) {
    std::string memory = "abcd";
    Octet* buffer = memory.data();
    HLAopaqueData element(&buffer, 3, 2);
    EXPECT_BYTES(element, "00000002 6162");
    element.decode(from_hex("00000003 78797A"));
    EXPECT_EQ(memory, "xyzd");
    element.set("q", 1);
    EXPECT_EQ(memory, "qyzd");

    EXPECT_REFUSED(element.decode(from_hex("00000004 31323334")),
                   L"HLAopaqueData has 4 bytes, but the buffer that it was given holds 3");
    EXPECT_EQ(memory, "qyzd");
    EXPECT_EQ(element.dataLength(), 1U);
    EXPECT_EQ(element.bufferLength(), 3U);

    HLAopaqueData(element).set("longer", 6);
    EXPECT_EQ(memory, "qyzd");
}

TEST(OpaqueData, ABadBufferIsRefused) {
    HLAopaqueData element("ab", 2);
    Octet octet = 0;
    Octet* buffer = nullptr;
    EXPECT_THROW(element.set(nullptr, 1), EncoderException);
    EXPECT_THROW(element.setDataPointer(nullptr, 1, 1), EncoderException);
    EXPECT_THROW(element.setDataPointer(&buffer, 1, 1), EncoderException);
    buffer = &octet;
    EXPECT_THROW(element.setDataPointer(&buffer, 0, 0), EncoderException);
    EXPECT_THROW(element.setDataPointer(&buffer, 1, 2), EncoderException);
    EXPECT_REFUSED(element.set(buffer, size_t{1} << 31), L"HLAopaqueData cannot encode the length 2147483648");
    element.set(element.get() + 1, 1);
    EXPECT_BYTES(element, "00000001 62");
}

} // namespace
