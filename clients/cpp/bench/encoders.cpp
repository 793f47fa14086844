// Times the 2010 encoders through the standard API, so one binary can run on any RTI's library:
//
//     c++ -O2 clients/cpp/bench/encoders.cpp $(pkg-config --cflags --libs rti1516e) -o encoders
//     LD_LIBRARY_PATH=FOLDER ./encoders
//
// Each line gives the nanoseconds of processor time for one operation, in the fastest of 15 rounds.
#include <RTI/VariableLengthData.h>
#include <RTI/encoding/BasicDataElements.h>
#include <RTI/encoding/HLAfixedArray.h>
#include <RTI/encoding/HLAfixedRecord.h>
#include <RTI/encoding/HLAopaqueData.h>
#include <RTI/encoding/HLAvariableArray.h>
#include <RTI/time/HLAfloat64Time.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <string>
#include <vector>

using namespace rti1516e;

namespace {

template <class Operation> double seconds(long repeats, Operation const& operation) {
    std::clock_t const start = std::clock();
    for (long count = 0; count < repeats; ++count) operation();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

template <class Operation> void measure(std::string const& name, Operation const& operation) {
    long repeats = 1;
    while (seconds(repeats, operation) < 0.002) repeats *= 2;
    double best = seconds(repeats, operation);
    for (int round = 1; round < 15; ++round) best = std::min(best, seconds(repeats, operation));
    std::printf("%s\t%.1f\n", name.c_str(), best * 1e9 / static_cast<double>(repeats));
}

void measure_element(std::string const& name, DataElement& element) {
    VariableLengthData const encoded = element.encode();
    measure(name + ", encode", [&] { element.encode(); });
    measure(name + ", decode", [&] { element.decode(encoded); });
}

/// The shape of the RPR FOM's spatial attribute.
HLAfixedRecord spatial() {
    HLAfixedRecord record;
    record.appendElement(HLAfixedArray(HLAfloat64BE(1.5), 3));
    record.appendElement(HLAoctet('\1'));
    for (int vector = 0; vector < 4; ++vector) record.appendElement(HLAfixedArray(HLAfloat32BE(2.5F), 3));
    return record;
}

HLAvariableArray array_of(DataElement const& element, size_t size) {
    HLAvariableArray array(element);
    while (array.size() < size) array.addElement(element);
    return array;
}

} // namespace

int main() {
    HLAfloat64BE number(1.5);
    measure_element("double", number);
    measure("double, construct and encode", [] { HLAfloat64BE(1.5).encode(); });

    for (size_t const size : {20, 10000}) {
        std::string const count = std::to_string(size);
        HLAunicodeString unicode(std::wstring(size, L'a'));
        measure_element("Unicode string of " + count, unicode);
        HLAASCIIstring ascii(std::string(size, 'a'));
        measure_element("ASCII string of " + count, ascii);
        HLAopaqueData opaque(std::vector<Octet>(size).data(), size);
        measure_element("opaque data of " + count, opaque);
        HLAvariableArray numbers = array_of(number, size);
        measure_element("array of " + count + " doubles", numbers);
        HLAvariableArray octets = array_of(HLAoctet(), size);
        measure_element("array of " + count + " octets", octets);
    }

    HLAfixedRecord record = spatial();
    measure_element("record of 16 numbers", record);
    measure("record of 16 numbers, construct and encode", [] { spatial().encode(); });
    HLAvariableArray records = array_of(record, 100);
    measure_element("array of 100 records", records);
    VariableLengthData const encoded = records.encode();
    measure("array of 100 records, construct and decode", [&] { HLAvariableArray(record).decode(encoded); });

    HLAfloat64Time const end(1e300);
    HLAfloat64Interval const step(0.5);
    measure("time, construct, add and compare", [&] { return (HLAfloat64Time(1.5) += step) < end; });
}
