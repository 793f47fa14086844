#include "harness.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <filesystem>

namespace {

std::wstring wide(std::string const& ascii) { return {ascii.begin(), ascii.end()}; }

class Server {
public:
    Server() {
        unsetenv("WSHLA_URL");
        unsetenv("WSHLA_SETTINGS");
        std::array<int, 2> output{};
        if (mkdtemp(data_.data()) == nullptr || pipe(output.data()) != 0 || (process_ = fork()) < 0) {
            throw std::runtime_error("the server could not be started");
        }
        if (process_ == 0) {
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            dup2(output[1], STDOUT_FILENO);
            // The server's log would bury the tests' output.
            dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
            execl(WSHLA_SERVER, "wshla", "serve", "--listen", "127.0.0.1:0", "--data-dir", data_.c_str(), nullptr);
            _exit(1);
        }
        close(output[1]);
        std::string line;
        for (char next = 0; read(output[0], &next, 1) == 1 && next != '\n';) line += next;
        if (line.empty()) throw std::runtime_error(WSHLA_SERVER " did not start");
        url = wide(line.substr(line.rfind(' ') + 1));
    }

    ~Server() {
        kill(process_, SIGKILL);
        waitpid(process_, nullptr, 0);
        std::filesystem::remove_all(data_);
    }

    std::wstring url;

private:
    std::string data_ = std::filesystem::temp_directory_path() / "wshla-XXXXXX";
    pid_t process_ = 0;
};

} // namespace

std::unique_ptr<RTIambassador> new_ambassador() { return RTIambassadorFactory().createRTIambassador(); }

std::wstring const& server_url() {
    static Server const server;
    return server.url;
}

void connect(RTIambassador& rti, FederateAmbassador& federate, CallbackModel model) {
#if WSHLA_EDITION == 2010
    rti.connect(federate, model, server_url());
#else
    rti.connect(federate, model, RtiConfiguration::createConfiguration().withRtiAddress(server_url()));
#endif
}

std::wstring federation_name() {
    auto const& test = *testing::UnitTest::GetInstance()->current_test_info();
    return wide(std::string(test.test_suite_name()) + "." + test.name());
}

Member::Member(FederateAmbassador& federate, CallbackModel model, std::wstring const& time) {
    connect(*rti, federate, model);
    try {
        rti->createFederationExecution(federation_name(), fom, time);
    } catch (FederationExecutionAlreadyExists const&) {
        // An earlier member has created it.
    }
    handle = rti->joinFederationExecution(L"tester", federation_name());
    ship = rti->getObjectClassHandle(L"Ship");
    course = rti->getAttributeHandle(ship, L"Course");
    speed = rti->getAttributeHandle(ship, L"Speed");
    cargo = rti->getAttributeHandle(ship, L"Cargo");
    signal = rti->getInteractionClassHandle(L"Signal");
    signal_text = rti->getParameterHandle(signal, L"Text");
    rti->publishObjectClassAttributes(ship, {course, speed, cargo});
    rti->subscribeObjectClassAttributes(ship, {course, speed, cargo});
    rti->publishInteractionClass(signal);
    rti->subscribeInteractionClass(signal);
}

void Member::evoke_until(std::function<bool()> const& condition) const {
    while (!condition()) {
        auto const start = std::chrono::steady_clock::now();
        rti->evokeCallback(60);
        if (std::chrono::steady_clock::now() - start >= std::chrono::seconds(60)) {
            throw std::runtime_error("the callback did not come");
        }
    }
}
