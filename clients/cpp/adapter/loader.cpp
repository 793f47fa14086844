// wshla-adapter. It loads a vendor's library, and then the adapter's own code, which is linked with no RTI and takes
// the standard's functions from that library.
//
//     wshla-adapter LIBRARY           serves a gateway's session on standard input
//     wshla-adapter LIBRARY --check   only loads both
#include <dlfcn.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>

namespace {

constexpr char const* create_ambassador = "_ZN8rti1516e20RTIambassadorFactory19createRTIambassadorEv";
/// The standard's RTIinternalError(std::wstring const&), with the strings of GCC 5 and later.
constexpr char const* with_new_strings =
    "_ZN8rti1516e16RTIinternalErrorC1ERKNSt7__cxx1112basic_stringIwSt11char_traitsIwESaIwEEE";
/// The usual limit. The gateway has raised its own, and some RTIs close every possible file when they start a process.
constexpr rlim_t open_files = 1024;

[[noreturn]] void fail(std::string const& message) {
    std::fprintf(stderr, "%s\n", message.c_str());
    std::exit(EXIT_FAILURE);
}

void load_vendor(std::filesystem::path const& library) {
    // A vendor's two libraries may need each other's functions, so those are bound at their first use.
    int const flags = RTLD_LAZY | RTLD_GLOBAL;
    if (dlopen(library.c_str(), flags) == nullptr) fail(dlerror());
    if (dlsym(RTLD_DEFAULT, create_ambassador) == nullptr) {
        fail("it has no rti1516e::RTIambassadorFactory, so it is not the C++ library of an HLA Evolved RTI");
    }
    if (bool const is_new = dlsym(RTLD_DEFAULT, with_new_strings);
        is_new != static_cast<bool>(_GLIBCXX_USE_CXX11_ABI)) {
        fail(std::string("it has another std::string; build the adapter with -DWSHLA_OLD_STRING_ABI=") +
             (is_new ? "OFF" : "ON"));
    }
    // Most libraries have loaded their time library by now. If it is missing, loading the adapter's code says so.
    std::string name = library.filename();
    if (name.rfind("librti", 0) == 0) dlopen((library.parent_path() / name.replace(3, 3, "fedtime")).c_str(), flags);
}

} // namespace

int main(int count, char** arguments) {
    bool const only_checks = count == 3 && std::string(arguments[2]) == "--check";
    if (count != 2 && !only_checks) fail("only `wshla serve --upstream-library` starts this program");
    // The federate must still be resigned when the gateway, which reads this program's output, has gone.
    std::signal(SIGPIPE, SIG_IGN);
    if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = std::min(limit.rlim_cur, open_files);
        setrlimit(RLIMIT_NOFILE, &limit);
    }
    load_vendor(arguments[1]);
    void* const adapter = dlopen("$ORIGIN/../lib/" WSHLA_ADAPTER_MODULE, RTLD_NOW);
    void* const run = adapter == nullptr ? nullptr : dlsym(adapter, "wshla_adapter_main");
    if (run == nullptr) fail(dlerror());
    return only_checks ? EXIT_SUCCESS : reinterpret_cast<int (*)()>(run)();
}
