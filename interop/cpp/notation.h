// Values as text. Input is words, each with a first letter for its type. Output is Python literals.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

// A value that has been read. Only the members that fit its type are set.
struct Plain {
    std::wstring text;
    std::string bytes;
    std::int64_t whole = 0;
    double real = 0;
    bool flag = false;
    std::vector<Plain> items;
};

Plain read_line(std::string const& line);

using Literal = std::string;
using Literals = std::vector<Literal>;

inline constexpr char const* none = "None";

Literal flag_literal(bool flag);
Literal real_literal(double real);
Literal text_literal(std::wstring const& text);
Literal ascii_literal(std::string const& text);
Literal bytes_literal(void const* data, std::size_t size);
Literal tuple_literal(Literals const& items);
Literal set_literal(Literals const& items);
// Each entry is a key, a colon and a value.
Literal dictionary_literal(Literals const& entries);
