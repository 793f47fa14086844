#include "notation.h"

#include <iomanip>
#include <limits>
#include <sstream>
#include <stdexcept>
#include <string_view>

namespace {

constexpr int hexadecimal = 16;
constexpr std::size_t digits_of_character = 8;

template <class String> String from_hex(std::string const& digits, std::size_t width) {
    String decoded;
    for (std::size_t start = 0; start < digits.size(); start += width) {
        decoded +=
            static_cast<typename String::value_type>(std::stol(digits.substr(start, width), nullptr, hexadecimal));
    }
    return decoded;
}

Plain read_value(std::istream& words) {
    std::string word;
    words >> word;
    std::string const rest = word.substr(1);
    Plain plain;
    switch (word.front()) {
    case 's': plain.text = from_hex<std::wstring>(rest, digits_of_character); break;
    case 'b': plain.bytes = from_hex<std::string>(rest, 2); break;
    case 'i': plain.whole = std::stoll(rest); break;
    case 'f': plain.real = std::stod(rest); break;
    case '?': plain.flag = rest == "True"; break;
    case '[':
        while (plain.items.size() < std::stoul(rest)) {
            plain.items.push_back(read_value(words));
        }
        break;
    default: throw std::invalid_argument("cannot read " + word);
    }
    return plain;
}

std::string join(Literals const& items) {
    std::string joined;
    for (Literal const& item : items) {
        joined += item + ",";
    }
    return joined;
}

} // namespace

Plain read_line(std::string const& line) {
    std::istringstream words(line);
    return read_value(words);
}

Literal flag_literal(bool flag) { return flag ? "True" : "False"; }

Literal real_literal(double real) {
    std::ostringstream out;
    out << std::scientific << std::setprecision(std::numeric_limits<double>::max_digits10) << real;
    return out.str();
}

Literal text_literal(std::wstring const& text) {
    std::ostringstream out;
    for (wchar_t const character : text) {
        out << "\\U" << std::hex << std::setfill('0') << std::setw(digits_of_character) << std::int64_t{character};
    }
    return "'" + out.str() + "'";
}

Literal ascii_literal(std::string const& text) { return text_literal({text.begin(), text.end()}); }

Literal bytes_literal(void const* data, std::size_t size) {
    std::ostringstream out;
    for (unsigned char const byte : std::string_view(static_cast<char const*>(data), size)) {
        out << "\\x" << std::hex << std::setfill('0') << std::setw(2) << int{byte};
    }
    return "b'" + out.str() + "'";
}

Literal tuple_literal(Literals const& items) { return "(" + join(items) + ")"; }

Literal set_literal(Literals const& items) { return items.empty() ? "set()" : "{" + join(items) + "}"; }

Literal dictionary_literal(Literals const& entries) { return "{" + join(entries) + "}"; }
