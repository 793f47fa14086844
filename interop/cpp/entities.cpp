// The C++ federate of interop/load/distance.py, which describes its input and output.
#include <RTI/NullFederateAmbassador.h>
#include <RTI/RTI1516.h>
#include <RTI/time/HLAfloat64Interval.h>
#include <RTI/time/HLAfloat64Time.h>

#include <chrono>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

using namespace rti1516e;
using Clock = std::chrono::steady_clock;

namespace {

struct Answers : NullFederateAmbassador {
    int count = 0;

    void timeRegulationEnabled(LogicalTime const&) override { ++count; }
    void timeConstrainedEnabled(LogicalTime const&) override { ++count; }
    void timeAdvanceGrant(LogicalTime const&) override { ++count; }
};

std::wstring wide(std::string const& ascii) { return {ascii.begin(), ascii.end()}; }

// Subscribes to the class on each line of standard input, and looks up its attributes or parameters.
void subscribe(RTIambassador& rti) {
    for (std::wstring line, kind, name; std::getline(std::wcin, line);) {
        std::wistringstream words(line);
        words >> kind >> name;
        if (kind == L"object") {
            auto const handle = rti.getObjectClassHandle(name);
            AttributeHandleSet attributes;
            while (words >> name) {
                attributes.insert(rti.getAttributeHandle(handle, name));
            }
            rti.subscribeObjectClassAttributes(handle, attributes);
        } else {
            auto const handle = rti.getInteractionClassHandle(name);
            while (words >> name) {
                rti.getParameterHandle(handle, name);
            }
            rti.subscribeInteractionClass(handle);
        }
    }
}

void run(std::vector<std::string> const& arguments) {
    auto const start = Clock::now();
    auto const report = [&] { std::cout << std::chrono::duration<double>(Clock::now() - start).count() << std::endl; };
    Answers answers;
    auto const rti = RTIambassadorFactory().createRTIambassador();
    auto const await = [&](int count) {
        while (answers.count < count) {
            rti->evokeCallback(1);
        }
    };

    rti->connect(answers, HLA_EVOKED, wide(arguments.at(0)));
    try {
        rti->createFederationExecution(L"rpr", wide(arguments.at(1)), L"HLAfloat64Time");
    } catch (FederationExecutionAlreadyExists const&) {
        // Another federate was first.
    }
    rti->joinFederationExecution(L"far", L"rpr");
    rti->enableTimeRegulation(HLAfloat64Interval(0.5));
    await(1);
    rti->enableTimeConstrained();
    await(2);
    report();

    subscribe(*rti);
    auto const entity = rti->getObjectClassHandle(wide(arguments.at(2)));
    rti->publishObjectClassAttributes(entity, {rti->getAttributeHandle(entity, L"Spatial")});
    for (int left = std::stoi(arguments.at(3)); left > 0; --left) {
        rti->registerObjectInstance(entity);
    }
    // Its answer follows those of all earlier calls.
    HLAfloat64Time time;
    rti->queryGALT(time);
    report();

    for (int step = 1; step <= std::stoi(arguments.at(4)); ++step) {
        rti->timeAdvanceRequest(HLAfloat64Time(step));
        await(2 + step);
    }
    report();
    rti->resignFederationExecution(DELETE_OBJECTS);
}

} // namespace

int main(int count, char** arguments) try {
    run({arguments + 1, arguments + count});
    return 0;
} catch (Exception const& failure) {
    std::wcerr << failure.what() << '\n';
    return 1;
}
