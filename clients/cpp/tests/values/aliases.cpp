// Calls functions by their other mangled names. Integer64 is a `long` here, and GCC is told to mangle as GCC 6 did.
#define RTI_USE_64BIT_LONGS

#include <RTI/encoding/BasicDataElements.h>
#include <RTI/time/HLAinteger64Time.h>
#include <RTI/time/HLAinteger64TimeFactory.h>
#include <gtest/gtest.h>

namespace {

using namespace WSHLA_NAMESPACE;

constexpr long large = 1L << 40;

template <class Class, class Long> void check_element() {
    Long first = 0;
    Long second = 0;
    Class element(&first);
    element = large;
    element.setDataPointer(&second);
    element.set(Class(first + 1));
    EXPECT_EQ(second, Long{large + 1});
}

TEST(Aliases, EncodersTakeLongs) {
    check_element<HLAinteger64BE, long>();
    check_element<HLAinteger64LE, long>();
#if WSHLA_EDITION == 2025
    check_element<HLAunsignedInteger64BE, unsigned long>();
    check_element<HLAunsignedInteger64LE, unsigned long>();
#endif
}

TEST(Aliases, StringsConvert) {
    std::string const narrow = HLAASCIIstring("a");
    std::wstring const wide = HLAunicodeString(L"b");
    EXPECT_EQ(narrow, "a");
    EXPECT_EQ(wide, L"b");
}

TEST(Aliases, TimesTakeLongs) {
    HLAinteger64TimeFactory factory;
    HLAinteger64Time time(large);
    HLAinteger64Interval interval(large);
    time.setTime(time + *factory.makeLogicalTime(1));
    interval.setInterval(interval + *factory.makeLogicalTimeInterval(2));
    EXPECT_EQ(time.getTime(), large + 1);
    EXPECT_EQ(interval.getInterval(), large + 2);
}

} // namespace
