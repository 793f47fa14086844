#include "elements.h"

namespace {

int deletions = 0;

void count_deletion(void* data) {
    ++deletions;
    delete[] static_cast<char*>(data);
}

TEST(VariableLengthData, AnEmptyOneHasAPointerAndNoBytes) {
    for (VariableLengthData const& empty : {VariableLengthData(), VariableLengthData(nullptr, 0)}) {
        EXPECT_NE(empty.data(), nullptr);
        EXPECT_EQ(empty.size(), 0U);
    }
}

TEST(VariableLengthData, BorrowedBytesAreSharedButNeverWritten) {
    std::string memory = "abc";
    VariableLengthData data;
    data.setDataPointer(memory.data(), 3);
    VariableLengthData const copy(data);
    memory[0] = 'x';
    EXPECT_EQ(text(data), "xbc");
    EXPECT_EQ(text(copy), "abc");
    HLAoctet('!').encode(data);
    EXPECT_EQ(text(data), "!");
    EXPECT_EQ(memory, "xbc");
}

TEST(VariableLengthData, BytesThatWereTakenOverAreFreedOnce) {
    deletions = 0;
    {
        VariableLengthData data;
        char* const memory = new char[2]{'a', 'b'};
        data.takeDataPointer(memory, 2, count_deletion);
        data.takeDataPointer(memory, 2, count_deletion);
        EXPECT_EQ(deletions, 0);
        data.setData(memory + 1, 1);
        EXPECT_EQ(deletions, 1);
        EXPECT_EQ(text(data), "b");
        data.takeDataPointer(new char[1], 1);
        data.takeDataPointer(new char[1], 1, count_deletion);
    }
    EXPECT_EQ(deletions, 2);
}

TEST(VariableLengthData, ItsBufferIsReusedAndMayBeTheSource) {
    VariableLengthData data = bytes("abcdef");
    void const* const buffer = data.data();
    data.setData(static_cast<char const*>(buffer) + 1, 4);
    data = *&data;
    EXPECT_EQ(text(data), "bcde");
    EXPECT_EQ(data.data(), buffer);
    data = bytes(std::string(100, 'x'));
    EXPECT_EQ(text(data), std::string(100, 'x'));
}

TEST(VariableLengthData, ANullPointerWithASizeIsRefused) {
    VariableLengthData data = bytes("kept");
    EXPECT_EQ(refusal<RTIinternalError>([&] { data.setData(nullptr, 3); }),
              L"VariableLengthData was given a null pointer with the size 3");
    EXPECT_THROW(data.setDataPointer(nullptr, 1), RTIinternalError);
    EXPECT_EQ(text(data), "kept");
}

} // namespace
