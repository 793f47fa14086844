// Uses the RTI, time and C libraries of an installation, without a server. It prints "wshla" if they work.
#include <RTI/NullFederateAmbassador.h>
#include <RTI/RTI1516.h>

#include <iostream>

using namespace EDITION;

int main() {
    RTIambassadorFactory factory;
    std::unique_ptr<RTIambassador> const rti(factory.createRTIambassador());
#ifdef RTI_HAS_AUTO_PTR
    AutoPointer<RTIambassador> constructed = factory.createRTIambassador();
    constructed = factory.createRTIambassador();
#endif
    NullFederateAmbassador const federate;
    if (!LogicalTimeFactoryFactory::makeLogicalTimeFactory(L"HLAinteger64Time")->makeFinal()->isFinal()) return 1;
    try {
        rti->listFederationExecutions();
    } catch (NotConnected const&) {
        std::wcout << rtiName() << '\n';
    }
}
