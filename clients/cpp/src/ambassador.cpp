// The RTIambassador: the generated services, and those that do more than convert their arguments.
#include "delivery.h"
#include "services.h"

#include <RTI/RTI1516.h>

namespace WSHLA_NAMESPACE {

namespace {

class Ambassador final : public Services {
public:
    Ambassador() : Services(wshla_ambassador_new(WSHLA_EDITION)) {}
    Ambassador(Ambassador const&) = delete;
    Ambassador& operator=(Ambassador const&) = delete;
    /// Callbacks end before `delivery_` does.
    ~Ambassador() override { wshla_ambassador_free(rti_); }

#if WSHLA_EDITION == 2010
    void connect(FederateAmbassador& federate, CallbackModel model, std::wstring const& settings) override {
        Arguments in;
        wshla_rti_configuration const configuration{"", "", in(settings)};
        open(federate, model, &configuration, nullptr);
    }
#else
    ConfigurationResult connect(FederateAmbassador& federate, CallbackModel model) override {
        return connect(federate, model, nullptr, nullptr);
    }

    ConfigurationResult connect(FederateAmbassador& federate, CallbackModel model,
                                RtiConfiguration const& configuration) override {
        return connect(federate, model, &configuration, nullptr);
    }

    ConfigurationResult connect(FederateAmbassador& federate, CallbackModel model,
                                Credentials const& credentials) override {
        return connect(federate, model, nullptr, &credentials);
    }

    ConfigurationResult connect(FederateAmbassador& federate, CallbackModel model,
                                RtiConfiguration const& configuration, Credentials const& credentials) override {
        return connect(federate, model, &configuration, &credentials);
    }
#endif

    bool evokeCallback(double seconds) override {
        bool more = false;
        Delivery::Evocation const evocation;
        evocation.finish(wshla_evoke_callback(rti_, seconds, &more));
        return more;
    }

    bool evokeMultipleCallbacks(double atLeastSeconds, double atMostSeconds) override {
        bool more = false;
        Delivery::Evocation const evocation;
        evocation.finish(wshla_evoke_multiple_callbacks(rti_, atLeastSeconds, atMostSeconds, &more));
        return more;
    }

    void enableCallbacks() override { check(wshla_enable_callbacks(rti_)); }

    void disableCallbacks() override { check(wshla_disable_callbacks(rti_)); }

    [[nodiscard]] RTI_UNIQUE_PTR<LogicalTimeFactory> getTimeFactory() const override {
        return RTI_UNIQUE_PTR<LogicalTimeFactory>(make_time_factory(joined_time_kind(rti_)).release());
    }

#if WSHLA_EDITION == 2010
    DimensionHandleSet getAvailableDimensionsForClassAttribute(ObjectClassHandle objectClass,
                                                               AttributeHandle attribute) override {
        Arguments in;
        wshla_handles dimensions{};
        check(wshla_get_available_dimensions_for_class_attribute(rti_, in(objectClass), in(attribute), &dimensions));
        return from_c<DimensionHandleSet>(dimensions);
    }
#endif

private:
#if WSHLA_EDITION == 2025
    ConfigurationResult connect(FederateAmbassador& federate, CallbackModel model,
                                RtiConfiguration const* configuration, Credentials const* credentials) {
        Arguments in;
        wshla_rti_configuration const* c_configuration = nullptr;
        wshla_credentials const* c_credentials = nullptr;
        if (configuration != nullptr) {
            c_configuration = in.pointer<wshla_rti_configuration>({in(configuration->configurationName()),
                                                                   in(configuration->rtiAddress()),
                                                                   in(configuration->additionalSettings())});
        }
        if (credentials != nullptr) {
            c_credentials = in.pointer<wshla_credentials>({in(credentials->getType()), in(credentials->getData())});
        }
        return from_c<ConfigurationResult>(open(federate, model, c_configuration, c_credentials));
    }
#endif

    wshla_configuration_result open(FederateAmbassador& federate, CallbackModel model,
                                    wshla_rti_configuration const* configuration,
                                    wshla_credentials const* credentials) {
        delivery_.attach(rti_, federate, model);
        wshla_configuration_result result{};
        check(wshla_connect(rti_, configuration, credentials, &result));
        return result;
    }

    Delivery delivery_;
};

} // namespace

RTIambassador::RTIambassador() noexcept = default;
RTIambassador::~RTIambassador() = default;

RTIambassadorFactory::RTIambassadorFactory() = default;
RTIambassadorFactory::~RTIambassadorFactory() noexcept = default;

RTIambassadorPointer RTIambassadorFactory::createRTIambassador() { return RTIambassadorPointer(new Ambassador); }

std::wstring rtiName() { return L"wshla"; }

std::wstring rtiVersion() { return L"" WSHLA_VERSION; }

} // namespace WSHLA_NAMESPACE
