// A federate on the standard C++ API.
#pragma once

#include "recorder.h"
#include "services.h"

#if EDITION == 2025
#include <RTI/RtiConfiguration.h>
#include <RTI/auth/HLAplainTextPassword.h>
#endif

class Federate {
public:
    Federate() : rti_(RTIambassadorFactory().createRTIambassador().release()), recorder_(*rti_, lookups_) {}
    Federate(Federate const&) = delete;
    Federate& operator=(Federate const&) = delete;
    // No callback may reach the recorder once that is gone.
    ~Federate() { rti_.reset(); }

    // The arguments are the callback model, the settings, and for HLA 4 the RTI's address and a password.
    // HLA 4 tells whether the address was used.
    Literal connect(std::vector<Plain> const& arguments) {
        model_ = Translator(*rti_, lookups_).read<CallbackModel>(arguments.at(0));
        std::wstring const& settings = arguments.at(1).text;
#if EDITION == 2010
        rti_->connect(recorder_, model_, settings);
        return none;
#else
        RtiConfiguration configuration = RtiConfiguration::createConfiguration();
        configuration.withAdditionalSettings(settings).withRtiAddress(arguments.at(2).text);
        std::wstring const& password = arguments.at(3).text;
        ConfigurationResult const result =
            password.empty() ? rti_->connect(recorder_, model_, configuration)
                             : rti_->connect(recorder_, model_, configuration, HLAplainTextPassword(password));
        return flag_literal(result.addressUsed);
#endif
    }

    Literal call(std::wstring const& service, std::vector<Plain> const& arguments) {
        Translator translator(*rti_, lookups_);
        return call_service(*rti_, translator, service, arguments);
    }

    // Says whether the decoded handle equals that of the named federate, and whether their hash codes do.
    Literal decode_federate_handle(std::string const& encoded, std::wstring const& name) {
        FederateHandle const decoded = rti_->decodeFederateHandle({encoded.data(), encoded.size()});
        FederateHandle const named = rti_->getFederateHandle(name);
        return tuple_literal({flag_literal(decoded == named), flag_literal(decoded.hash() == named.hash())});
    }

    // Takes the callbacks that have come, after waiting this long at most for the first.
    Literal fetch(double seconds) {
        if (model_ == HLA_EVOKED) {
            rti_->evokeCallback(std::exchange(seconds, 0));
        }
        return tuple_literal(recorder_.take(std::chrono::duration<double>(seconds)));
    }

private:
    std::unique_ptr<Rti> rti_;
    Lookups lookups_;
    Recorder recorder_;
    CallbackModel model_ = HLA_EVOKED;
};
