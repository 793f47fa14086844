// A car that keeps 10 m behind another, on the standard HLA Evolved API. Nothing in it is particular to wshla.
//
//     c++ follow.cpp $(pkg-config --cflags --libs rti1516e) -o follow && ./follow AHEAD
#include <RTI/NullFederateAmbassador.h>
#include <RTI/RTI1516.h>
#include <RTI/encoding/BasicDataElements.h>
#include <RTI/time/HLAfloat64Interval.h>
#include <RTI/time/HLAfloat64Time.h>

#include <algorithm>
#include <iostream>
#include <memory>
#include <set>
#include <string>
#include <utility>

using namespace rti1516e;

class Follower : public NullFederateAmbassador {
public:
    explicit Follower(std::wstring ahead_name) : ahead_name_(std::move(ahead_name)) {}

    void run() {
        rti_->connect(*this, HLA_EVOKED);
        rti_->joinFederationExecution(L"cpp", L"car", L"platoon");
        rti_->enableTimeRegulation(HLAfloat64Interval(1));
        wait_for("regulating");
        rti_->enableTimeConstrained();
        wait_for("constrained");

        ObjectClassHandle const cars = rti_->getObjectClassHandle(L"Car");
        attribute_ = rti_->getAttributeHandle(cars, L"Position");
        rti_->publishObjectClassAttributes(cars, {attribute_});
        rti_->subscribeObjectClassAttributes(cars, {attribute_});
        rti_->reserveObjectInstanceName(L"cpp");
        wait_for("reserved");
        ObjectInstanceHandle const car = rti_->registerObjectInstance(cars, L"cpp");
        wait_for("announced");
        rti_->synchronizationPointAchieved(L"ready");
        wait_for("synchronized");

        double position = 0;
        for (int step = 1; step <= 10; step++) {
            HLAfloat64Time const time(step);
            position = std::max(position, ahead_position_.get() - 10);
            rti_->updateAttributeValues(car, {{attribute_, HLAfloat64BE(position).encode()}}, {}, time);
            rti_->timeAdvanceRequest(time);
            wait_for("granted");
        }
        std::cout << "cpp is at " << position << " m\n";
        rti_->resignFederationExecution(DELETE_OBJECTS);
        rti_->disconnect();
    }

private:
    void wait_for(std::string const& event) {
        while (arrived_.erase(event) == 0) rti_->evokeCallback(1);
    }

    void discoverObjectInstance(ObjectInstanceHandle object, ObjectClassHandle, std::wstring const& name) override {
        if (name == ahead_name_) ahead_ = object;
    }

    void reflectAttributeValues(ObjectInstanceHandle object, AttributeHandleValueMap const& values,
                                VariableLengthData const&, OrderType, TransportationType, LogicalTime const&, OrderType,
                                MessageRetractionHandle, SupplementalReflectInfo) override {
        if (object == ahead_) ahead_position_.decode(values.at(attribute_));
    }

    void timeRegulationEnabled(LogicalTime const&) override { arrived_.insert("regulating"); }
    void timeConstrainedEnabled(LogicalTime const&) override { arrived_.insert("constrained"); }
    void objectInstanceNameReservationSucceeded(std::wstring const&) override { arrived_.insert("reserved"); }
    void announceSynchronizationPoint(std::wstring const&, VariableLengthData const&) override {
        arrived_.insert("announced");
    }
    void federationSynchronized(std::wstring const&, FederateHandleSet const&) override {
        arrived_.insert("synchronized");
    }
    void timeAdvanceGrant(LogicalTime const&) override { arrived_.insert("granted"); }

    std::unique_ptr<RTIambassador> rti_{RTIambassadorFactory().createRTIambassador().release()};
    std::set<std::string> arrived_;
    std::wstring ahead_name_;
    ObjectInstanceHandle ahead_;
    AttributeHandle attribute_;
    HLAfloat64BE ahead_position_{0.0};
};

int main(int count, char** arguments) {
    if (count != 2) {
        std::cerr << "usage: follow AHEAD\n";
        return 2;
    }
    std::string const ahead = arguments[1];
    try {
        Follower({ahead.begin(), ahead.end()}).run();
    } catch (Exception const& exception) {
        std::wcerr << exception.what() << '\n';
        return 1;
    }
}
