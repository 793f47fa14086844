#include "elements.h"

#include <RTI/time/HLAfloat64TimeFactory.h>
#include <RTI/time/HLAinteger64Time.h>
#include <RTI/time/HLAinteger64TimeFactory.h>

#include <cmath>
#include <limits>
#include <sstream>

namespace {

/// The parameter is the name of a time type.
struct TimeTypes : testing::TestWithParam<wchar_t const*> {
    std::unique_ptr<LogicalTimeFactory> factory{
        LogicalTimeFactoryFactory::makeLogicalTimeFactory(GetParam()).release()};
};

INSTANTIATE_TEST_SUITE_P(Both, TimeTypes, testing::Values(L"HLAfloat64Time", L"HLAinteger64Time"));

TEST_P(TimeTypes, TheNamedValuesAreInOrder) {
    EXPECT_EQ(factory->getName(), GetParam());
    auto const initial = factory->makeInitial();
    auto const time = factory->makeFinal();
    EXPECT_TRUE(initial->isInitial() && time->isFinal() && !time->isInitial());
    EXPECT_TRUE(*initial<*time&& * initial <= *time&& * time> * initial && *time >= *time && !(*time == *initial));

    time->setInitial();
    *time += *factory->makeZero();
    EXPECT_TRUE(*time == *initial);
    *time += *factory->makeEpsilon();
    auto const interval = factory->makeZero();
    interval->setToDifference(*time, *initial);
    EXPECT_TRUE(interval->isEpsilon() && *interval > *factory->makeZero());
    EXPECT_EQ(interval->implementationName(), GetParam());
}

TEST_P(TimeTypes, EpsilonChangesEvenTheFinalTimeAndASumStopsThere) {
    auto const time = factory->makeFinal();
    EXPECT_TRUE((*time += *factory->makeEpsilon()).isFinal());
    EXPECT_TRUE((*time -= *factory->makeEpsilon()) < *factory->makeFinal());
    EXPECT_TRUE((*time += *factory->makeEpsilon()).isFinal());
}

TEST_P(TimeTypes, AResultBelowZeroIsRefusedAndChangesNothing) {
    auto const time = factory->makeInitial();
    auto const interval = factory->makeEpsilon();
    EXPECT_THROW(*time -= *interval, IllegalTimeArithmetic);
    EXPECT_THROW(interval->setToDifference(*time, *factory->makeFinal()), IllegalTimeArithmetic);
    EXPECT_TRUE(time->isInitial() && interval->isEpsilon());
}

TEST_P(TimeTypes, EveryWayToEncodeAgrees) {
    auto const time = factory->makeFinal();
    std::vector<Octet> buffer(time->encodedLength());
    EXPECT_EQ(time->encode(buffer.data(), 100), 8U);
    EXPECT_EQ(buffer, octets(time->encode()));
    EXPECT_TRUE(factory->decodeLogicalTime(buffer.data(), 8)->isFinal());
    EXPECT_TRUE(factory->decodeLogicalTimeInterval(factory->makeEpsilon()->encode())->isEpsilon());

    EXPECT_THROW(time->encode(buffer.data(), 7), CouldNotEncode);
    EXPECT_THROW(time->decode(nullptr, 8), CouldNotDecode);
    EXPECT_EQ(refusal<CouldNotDecode>([&] { time->decode(bytes("four")); }),
              GetParam() + std::wstring(L" needs 8 bytes, but there are 4"));
    EXPECT_TRUE(time->isFinal());
}

TEST(Time, TheEncodingsAreBigEndian) {
    EXPECT_BYTES(HLAfloat64Time(1.5), "3FF80000 00000000");
    EXPECT_BYTES(HLAinteger64Interval(258), "00000000 00000102");
    EXPECT_THROW(HLAfloat64Time().decode(from_hex("7FF80000 00000000")), CouldNotDecode);
}

TEST(Time, TheTextReadsBackAsTheSameNumber) {
    std::wostringstream stream;
    stream << HLAfloat64Time(0.1 + 0.2) << L" " << HLAinteger64Interval(9007199254740993);
    EXPECT_EQ(stream.str(), L"0.30000000000000004 9007199254740993");
}

TEST(Time, TheTwoTypesDoNotMix) {
    HLAfloat64Time time(1);
    EXPECT_EQ(refusal<InvalidLogicalTime>([&] { time = HLAinteger64Time(2); }),
              L"HLAfloat64Time cannot be combined with HLAinteger64Time");
    EXPECT_THROW(time += HLAinteger64Interval(1), InvalidLogicalTimeInterval);
    EXPECT_EQ(time.getTime(), 1);
}

TEST(Time, ASubclassCountsAsItsType) {
    struct Seconds : HLAfloat64Time {
        using HLAfloat64Time::HLAfloat64Time;
    };
    EXPECT_TRUE(HLAfloat64Time(1) < Seconds(2));
}

TEST(Time, ExtremeNumbersDoNotOverflow) {
    constexpr Integer64 smallest = std::numeric_limits<Integer64>::min();
    EXPECT_THROW(HLAinteger64Time(smallest) += HLAinteger64Interval(-1), IllegalTimeArithmetic);
    EXPECT_TRUE((HLAinteger64Time(1) -= HLAinteger64Interval(smallest)).isFinal());
    EXPECT_THROW(HLAfloat64Time(1) += HLAfloat64Interval(std::nan("")), IllegalTimeArithmetic);
    EXPECT_TRUE((HLAfloat64Time(1) += HLAfloat64Interval(HUGE_VAL)).isFinal());
}

TEST(Time, AnEmptyNameMeansFloatAndAnUnknownOneGivesNull) {
    EXPECT_EQ(HLAlogicalTimeFactoryFactory::makeLogicalTimeFactory(L"")->getName(), HLAfloat64TimeName);
    EXPECT_EQ(HLAlogicalTimeFactoryFactory::makeLogicalTimeFactory(L"Sundial").get(), nullptr);
    EXPECT_EQ(HLAinteger64TimeFactory().makeLogicalTime(7)->getTime(), 7);
}

} // namespace
