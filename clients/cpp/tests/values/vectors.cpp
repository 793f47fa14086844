// The encoders agree with clients/encodings/vectors.txt, and so with the typed JSON codec and the Java encoders.
#include "elements.h"

#include <codecvt>
#include <fstream>
#include <locale>
#include <map>
#include <memory>
#include <sstream>
#include <type_traits>

namespace {

using Element = std::unique_ptr<DataElement>;

std::string next(std::istream& words) {
    std::string word;
    if (!(words >> word)) throw std::runtime_error("a word is missing");
    return word;
}

/// Whether a list has another item. If not, this reads its closing bracket.
bool more(std::istream& words) {
    int const first = (words >> std::ws).peek();
    if (first != ']' && first != ')') return true;
    words.ignore();
    return false;
}

std::wstring unquote(std::string const& word) {
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    return std::wstring_convert<std::codecvt_utf8<wchar_t>>().from_bytes(word.substr(1, word.size() - 2));
}

template <class Value> Value parse(std::string const& word) {
    if constexpr (std::is_same_v<Value, bool>) {
        return word == "true";
    } else if constexpr (std::is_floating_point_v<Value>) {
        return static_cast<Value>(std::stod(word));
    } else if constexpr (std::is_integral_v<Value>) {
        return static_cast<Value>(word[0] == '"' ? unquote(word)[0] : std::stoull(word));
    } else if constexpr (std::is_same_v<Value, OctetPair>) {
        return {static_cast<Octet>(std::stoi(word) / 256), static_cast<Octet>(std::stoi(word) % 256)};
    } else {
        std::wstring const characters = unquote(word);
        return {characters.begin(), characters.end()};
    }
}

/// A type of the file. `walk` reads a value. It returns an element that was built from the value, and checks that
/// `decoded` holds the value, unless that is null.
struct Type {
    std::shared_ptr<DataElement const> blank;
    std::function<Element(std::istream& words, DataElement const* decoded)> walk;
};

template <class Class> Class const* as_or_null(DataElement const* element) {
    return element == nullptr ? nullptr : &as<Class>(*element);
}

template <class Class> Type basic(std::istream&) {
    return {std::shared_ptr<DataElement>(new Class), [](std::istream& words, DataElement const* decoded) {
                auto const value = parse<decltype(Class().get())>(next(words));
                EXPECT_TRUE(decoded == nullptr || as<Class>(*decoded).get() == value);
                return Element(new Class(value));
            }};
}

Type opaque(std::istream&) {
    return {std::make_shared<HLAopaqueData>(), [](std::istream& words, DataElement const* decoded) {
                std::vector<Octet> const value = octets(next(words).substr(1));
                if (auto const* data = as_or_null<HLAopaqueData>(decoded)) {
                    EXPECT_EQ(std::vector<Octet>(data->get(), data->get() + data->dataLength()), value);
                }
                return Element(new HLAopaqueData(value.data(), value.size()));
            }};
}

Type read_type(std::istream& words);

/// `parts` has one type for an array, and one for each field of a record.
template <class Class> Type sequence(Class const& blank, std::vector<Type> const& parts) {
    return {std::make_shared<Class>(blank), [=](std::istream& words, DataElement const* decoded) {
                auto const* whole = as_or_null<Class>(decoded);
                auto built = std::make_unique<Class>(blank);
                size_t index = 0;
                for (next(words); more(words); ++index) {
                    Element const part = parts[index % parts.size()].walk(words, whole ? &whole->get(index) : nullptr);
                    if constexpr (std::is_same_v<Class, HLAvariableArray>) {
                        built->addElement(*part);
                    } else {
                        built->set(index, *part);
                    }
                }
                EXPECT_TRUE(whole == nullptr || whole->size() == index);
                return Element(built.release());
            }};
}

Type fixed_array(std::istream& words) {
    size_t const size = std::stoul(next(words));
    Type const element = read_type(words);
    return sequence(HLAfixedArray(*element.blank, size), {element});
}

Type variable_array(std::istream& words) {
    Type const element = read_type(words);
    return sequence(HLAvariableArray(*element.blank), {element});
}

Type record(std::istream& words) {
    HLAfixedRecord blank;
    std::vector<Type> fields;
    for (next(words); more(words);) blank.appendElement(*fields.emplace_back(read_type(words)).blank);
    return sequence(blank, fields);
}

template <class Class> Type variant(std::istream& words) {
    auto const discriminant = [type = read_type(words)](std::string const& number, DataElement const* decoded) {
        std::istringstream word(number);
        return type.walk(word, decoded);
    };
    Class blank(*discriminant("0", nullptr));
    std::map<std::string, Type> alternatives;
    for (next(words); more(words);) {
        std::string const number = next(words);
        blank.addVariant(*discriminant(number, nullptr), *(alternatives[number] = read_type(words)).blank);
    }
    return {std::make_shared<Class>(blank), [=](std::istream& words, DataElement const* decoded) {
                auto const* whole = as_or_null<Class>(decoded);
                auto built = std::make_unique<Class>(blank);
                next(words);
                std::string const number = next(words);
                Element const selector = discriminant(number, whole ? &whole->getDiscriminant() : nullptr);
                built->setDiscriminant(*selector);
                while (more(words)) {
                    DataElement const* alternative = whole ? &whole->getVariant() : nullptr;
                    built->setVariant(*selector, *alternatives.at(number).walk(words, alternative));
                }
                return Element(built.release());
            }};
}

#define BASIC(Class)                                                                                                   \
    { #Class, basic < Class> }
#define ORDERED(Prefix) BASIC(Prefix##BE), BASIC(Prefix##LE)

Type read_type(std::istream& words) {
    static std::map<std::string, Type (*)(std::istream&)> const readers = {
        BASIC(HLAoctet),
        BASIC(HLAbyte),
        BASIC(HLAboolean),
        BASIC(HLAASCIIchar),
        BASIC(HLAunicodeChar),
        BASIC(HLAASCIIstring),
        BASIC(HLAunicodeString),
        ORDERED(HLAoctetPair),
        ORDERED(HLAfloat32),
        ORDERED(HLAfloat64),
        ORDERED(HLAinteger16),
        ORDERED(HLAinteger32),
        ORDERED(HLAinteger64),
        {"HLAopaqueData", opaque},
        {"HLAfixedArray", fixed_array},
        {"HLAvariableArray", variable_array},
        {"HLAfixedRecord", record},
        {"HLAvariantRecord", variant<HLAvariantRecord>},
#if WSHLA_EDITION == 2025
        ORDERED(HLAunsignedInteger16),
        ORDERED(HLAunsignedInteger32),
        ORDERED(HLAunsignedInteger64),
        {"HLAextendableVariantRecord", variant<HLAextendableVariantRecord>},
#endif
    };
    return readers.at(next(words))(words);
}

struct Vector {
    Type type;
    std::string value;
    std::vector<Octet> encoded;
    bool is_refused;
    /// Whether wshla writes these bytes, and not only reads them.
    bool is_written;

    Element blank() const { return Element(type.blank->clone().release()); }

    Element walk(DataElement const* decoded) const {
        std::istringstream words(value);
        return type.walk(words, decoded);
    }
};

/// Runs the check on each vector of this edition.
void for_vectors(std::function<void(Vector const&)> const& check) {
    std::ifstream file(WSHLA_ROOT "/clients/encodings/vectors.txt");
    size_t count = 0;
    for (std::string line; std::getline(file, line);) {
        bool const is_hla4 = line.find("HLAunsigned") != line.npos || line.find("HLAextendable") != line.npos;
        if (line.empty() || line[0] == '#' || (is_hla4 && WSHLA_EDITION == 2010)) continue;
        SCOPED_TRACE(line);
        std::istringstream row(line);
        std::string cells[4];
        for (std::string& cell : cells) std::getline(row, cell, '|');
        std::istringstream type(cells[0]);
        bool const is_refused = cells[1] == " refused ";
        check({read_type(type), cells[1], octets(cells[2]), is_refused, !is_refused && cells[3].empty()});
        ++count;
    }
    EXPECT_GT(count, 0U);
}

TEST(Vectors, ValuesEncodeToTheirBytes) {
    for_vectors([](Vector const& vector) {
        if (!vector.is_written) return;
        Element const element = vector.walk(nullptr);
        EXPECT_EQ(octets(element->encode()), vector.encoded);
        EXPECT_EQ(octets(element->clone()->encode()), vector.encoded);
        EXPECT_EQ(element->getEncodedLength(), vector.encoded.size());
        EXPECT_TRUE(element->isSameTypeAs(*vector.type.blank));
    });
}

TEST(Vectors, BytesDecodeToTheirValuesOrAreRefused) {
    for_vectors([](Vector const& vector) {
        Element const element = vector.blank();
        VariableLengthData const encoded(vector.encoded.data(), vector.encoded.size());
        if (vector.is_refused) {
            EXPECT_THROW(element->decode(encoded), EncoderException);
            return;
        }
        element->decode(encoded);
        EXPECT_EQ(vector.walk(element.get())->hash(), element->hash());
    });
}

TEST(Vectors, AnElementAlignsItselfAfterOtherBytes) {
    for_vectors([](Vector const& vector) {
        if (!vector.is_written) return;
        Element const element = vector.walk(nullptr);
        for (size_t before = 1; before <= 8; ++before) {
            std::vector<Octet> buffer(before, '!');
            std::vector<Octet> expected = buffer;
            while (expected.size() % element->getOctetBoundary() != 0) expected.push_back(0);
            expected.insert(expected.end(), vector.encoded.begin(), vector.encoded.end());
            element->encodeInto(buffer);
            EXPECT_EQ(buffer, expected);

            Element const decoded = vector.blank();
            EXPECT_EQ(decoded->decodeFrom(buffer, before), buffer.size());
            vector.walk(decoded.get());
        }
    });
}

TEST(Vectors, BytesThatAreCutShortAreRefused) {
    for_vectors([](Vector const& vector) {
        if (!vector.is_written) return;
        for (auto end = vector.encoded.begin(); end != vector.encoded.end(); ++end)
            EXPECT_THROW(vector.blank()->decodeFrom({vector.encoded.begin(), end}, 0), EncoderException);
    });
}

TEST(Vectors, ChangedBytesAreRefusedOrGiveAValueThatEncodes) {
    for_vectors([](Vector const& vector) {
        Element const element = vector.blank();
        for (size_t index = 0; index < vector.encoded.size(); ++index) {
            for (Octet const octet : {'\0', '\2', '\x7F', '\xFF'}) {
                std::vector<Octet> changed = vector.encoded;
                changed[index] = octet;
                try {
                    EXPECT_LE(element->decodeFrom(changed, 0), changed.size());
                } catch (EncoderException const& exception) {
                    EXPECT_EQ(exception.what().substr(0, 3), L"HLA");
                }
                EXPECT_EQ(element->encode().size(), element->getEncodedLength());
            }
        }
    });
}

} // namespace
