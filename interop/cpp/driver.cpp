// Runs C++ federates for the tests: one command for each line of input, and one line of output for each answer.
#include "federate.h"
#include "spatial.h"

#include <cxxabi.h>

#include <cstdlib>
#include <iostream>
#include <stdexcept>

namespace {

// The 2010 API's exceptions do not tell their names.
std::string class_name(std::type_info const& type) {
    std::unique_ptr<char, void (*)(void*)> const demangled(abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr),
                                                           std::free);
    std::string const qualified = demangled.get();
    return qualified.substr(qualified.rfind(':') + 1);
}

class Driver {
public:
    // Returns None and the result, or an exception's name and its message.
    Literals answer(Plain const& command) {
        try {
            return {none, run(command.items)};
        } catch (Exception const& exception) {
            return {ascii_literal(class_name(typeid(exception))), text_literal(exception.what())};
        } catch (std::exception const& exception) {
            return {ascii_literal(class_name(typeid(exception))), ascii_literal(exception.what())};
        }
    }

private:
    // A command is a verb, the number of a federate, and the verb's arguments.
    Literal run(std::vector<Plain> const& command) {
        std::wstring const& verb = command.at(0).text;
        std::int64_t const number = command.at(1).whole;
        std::vector<Plain> const given(command.begin() + 2, command.end());
        if (verb == L"open") {
            federates_.try_emplace(number);
        } else if (verb == L"close") {
            federates_.erase(number);
        } else if (verb == L"connect") {
            return federates_.at(number).connect(given);
        } else if (verb == L"call") {
            return federates_.at(number).call(given.at(0).text, given.at(1).items);
        } else if (verb == L"fetch") {
            return federates_.at(number).fetch(given.at(0).real);
        } else if (verb == L"decodeFederateHandle") {
            return federates_.at(number).decode_federate_handle(given.at(0).bytes, given.at(1).text);
        } else if (verb == L"encodeSpatial") {
            return encode_spatial(given);
        } else if (verb == L"decodeSpatial") {
            return decode_spatial(given.at(0).bytes);
        } else {
            throw std::invalid_argument("there is no such command");
        }
        return none;
    }

    std::map<std::int64_t, Federate> federates_;
};

} // namespace

int main() {
    Driver driver;
    for (std::string line; std::getline(std::cin, line);) {
        std::cout << tuple_literal(driver.answer(read_line(line))) << '\n' << std::flush;
    }
}
