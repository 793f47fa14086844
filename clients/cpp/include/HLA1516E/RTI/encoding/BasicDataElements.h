// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>

#include <string>

namespace rti1516e {

class HLAASCIIcharImplementation;

/// Encodes one char. Given a pointer, it reads and writes the caller's variable, which must outlive it.
class RTI_EXPORT HLAASCIIchar : public DataElement {
public:
    HLAASCIIchar();
    explicit HLAASCIIchar(char const& value);
    explicit HLAASCIIchar(char* variable);
    HLAASCIIchar(HLAASCIIchar const& other);
    ~HLAASCIIchar() override;
    HLAASCIIchar& operator=(HLAASCIIchar const& other);

    RTI_UNIQUE_PTR<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    void decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    Integer64 hash() const override;
    virtual void setDataPointer(char* variable);
    virtual void set(char value);
    virtual char get() const;
    HLAASCIIchar& operator=(char value);
    operator char() const;

protected:
    HLAASCIIcharImplementation* _impl;
};

class HLAASCIIstringImplementation;

/// Encodes one std::string. Given a pointer, it reads and writes the caller's variable, which must outlive it.
class RTI_EXPORT HLAASCIIstring : public DataElement {
public:
    HLAASCIIstring();
    explicit HLAASCIIstring(std::string const& value);
    explicit HLAASCIIstring(std::string* variable);
    HLAASCIIstring(HLAASCIIstring const& other);
    ~HLAASCIIstring() override;
    HLAASCIIstring& operator=(HLAASCIIstring const& other);

    RTI_UNIQUE_PTR<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    void decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    Integer64 hash() const override;
    virtual void setDataPointer(std::string* variable);
    virtual void set(std::string value);
    virtual std::string get() const;
    HLAASCIIstring& operator=(std::string value);
    operator std::string() const;

protected:
    HLAASCIIstringImplementation* _impl;
};

class HLAunicodeCharImplementation;

/// Encodes one wchar_t. Given a pointer, it reads and writes the caller's variable, which must outlive it.
class RTI_EXPORT HLAunicodeChar : public DataElement {
public:
    HLAunicodeChar();
    explicit HLAunicodeChar(wchar_t const& value);
    explicit HLAunicodeChar(wchar_t* variable);
    HLAunicodeChar(HLAunicodeChar const& other);
    ~HLAunicodeChar() override;
    HLAunicodeChar& operator=(HLAunicodeChar const& other);

    RTI_UNIQUE_PTR<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    void decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    Integer64 hash() const override;
    virtual void setDataPointer(wchar_t* variable);
    virtual void set(wchar_t value);
    virtual wchar_t get() const;
    HLAunicodeChar& operator=(wchar_t value);
    operator wchar_t() const;

protected:
    HLAunicodeCharImplementation* _impl;
};

class HLAunicodeStringImplementation;

/// Encodes one std::wstring. Given a pointer, it reads and writes the caller's variable, which must outlive it.
class RTI_EXPORT HLAunicodeString : public DataElement {
public:
    HLAunicodeString();
    explicit HLAunicodeString(std::wstring const& value);
    explicit HLAunicodeString(std::wstring* variable);
    HLAunicodeString(HLAunicodeString const& other);
    ~HLAunicodeString() override;
    HLAunicodeString& operator=(HLAunicodeString const& other);

    RTI_UNIQUE_PTR<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    void decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    Integer64 hash() const override;
    virtual void setDataPointer(std::wstring* variable);
    virtual void set(std::wstring value);
    virtual std::wstring get() const;
    HLAunicodeString& operator=(std::wstring value);
    operator std::wstring() const;

protected:
    HLAunicodeStringImplementation* _impl;
};

class HLAbooleanImplementation;

/// Encodes one bool. Given a pointer, it reads and writes the caller's variable, which must outlive it.
class RTI_EXPORT HLAboolean : public DataElement {
public:
    HLAboolean();
    explicit HLAboolean(bool const& value);
    explicit HLAboolean(bool* variable);
    HLAboolean(HLAboolean const& other);
    ~HLAboolean() override;
    HLAboolean& operator=(HLAboolean const& other);

    RTI_UNIQUE_PTR<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    void decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    Integer64 hash() const override;
    virtual void setDataPointer(bool* variable);
    virtual void set(bool value);
    virtual bool get() const;
    HLAboolean& operator=(bool value);
    operator bool() const;

protected:
    HLAbooleanImplementation* _impl;
};

class HLAbyteImplementation;

/// Encodes one Octet. Given a pointer, it reads and writes the caller's variable, which must outlive it.
class RTI_EXPORT HLAbyte : public DataElement {
public:
    HLAbyte();
    explicit HLAbyte(Octet const& value);
    explicit HLAbyte(Octet* variable);
    HLAbyte(HLAbyte const& other);
    ~HLAbyte() override;
    HLAbyte& operator=(HLAbyte const& other);

    RTI_UNIQUE_PTR<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    void decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    Integer64 hash() const override;
    virtual void setDataPointer(Octet* variable);
    virtual void set(Octet value);
    virtual Octet get() const;
    HLAbyte& operator=(Octet value);
    operator Octet() const;

protected:
    HLAbyteImplementation* _impl;
};

class HLAoctetImplementation;

/// Encodes one Octet. Given a pointer, it reads and writes the caller's variable, which must outlive it.
class RTI_EXPORT HLAoctet : public DataElement {
public:
    HLAoctet();
    explicit HLAoctet(Octet const& value);
    explicit HLAoctet(Octet* variable);
    HLAoctet(HLAoctet const& other);
    ~HLAoctet() override;
    HLAoctet& operator=(HLAoctet const& other);

    RTI_UNIQUE_PTR<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    void decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    Integer64 hash() const override;
    virtual void setDataPointer(Octet* variable);
    virtual void set(Octet value);
    virtual Octet get() const;
    HLAoctet& operator=(Octet value);
    operator Octet() const;

protected:
    HLAoctetImplementation* _impl;
};

class HLAoctetPairBEImplementation;

/// Encodes one OctetPair. Given a pointer, it reads and writes the caller's variable, which must outlive it.
class RTI_EXPORT HLAoctetPairBE : public DataElement {
public:
    HLAoctetPairBE();
    explicit HLAoctetPairBE(OctetPair const& value);
    explicit HLAoctetPairBE(OctetPair* variable);
    HLAoctetPairBE(HLAoctetPairBE const& other);
    ~HLAoctetPairBE() override;
    HLAoctetPairBE& operator=(HLAoctetPairBE const& other);

    RTI_UNIQUE_PTR<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    void decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    Integer64 hash() const override;
    virtual void setDataPointer(OctetPair* variable);
    virtual void set(OctetPair value);
    virtual OctetPair get() const;
    HLAoctetPairBE& operator=(OctetPair value);
    operator OctetPair() const;

protected:
    HLAoctetPairBEImplementation* _impl;
};

class HLAoctetPairLEImplementation;

/// Encodes one OctetPair. Given a pointer, it reads and writes the caller's variable, which must outlive it.
class RTI_EXPORT HLAoctetPairLE : public DataElement {
public:
    HLAoctetPairLE();
    explicit HLAoctetPairLE(OctetPair const& value);
    explicit HLAoctetPairLE(OctetPair* variable);
    HLAoctetPairLE(HLAoctetPairLE const& other);
    ~HLAoctetPairLE() override;
    HLAoctetPairLE& operator=(HLAoctetPairLE const& other);

    RTI_UNIQUE_PTR<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    void decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    Integer64 hash() const override;
    virtual void setDataPointer(OctetPair* variable);
    virtual void set(OctetPair value);
    virtual OctetPair get() const;
    HLAoctetPairLE& operator=(OctetPair value);
    operator OctetPair() const;

protected:
    HLAoctetPairLEImplementation* _impl;
};

class HLAfloat32BEImplementation;

/// Encodes one float. Given a pointer, it reads and writes the caller's variable, which must outlive it.
class RTI_EXPORT HLAfloat32BE : public DataElement {
public:
    HLAfloat32BE();
    explicit HLAfloat32BE(float const& value);
    explicit HLAfloat32BE(float* variable);
    HLAfloat32BE(HLAfloat32BE const& other);
    ~HLAfloat32BE() override;
    HLAfloat32BE& operator=(HLAfloat32BE const& other);

    RTI_UNIQUE_PTR<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    void decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    Integer64 hash() const override;
    virtual void setDataPointer(float* variable);
    virtual void set(float value);
    virtual float get() const;
    HLAfloat32BE& operator=(float value);
    operator float() const;

protected:
    HLAfloat32BEImplementation* _impl;
};

class HLAfloat32LEImplementation;

/// Encodes one float. Given a pointer, it reads and writes the caller's variable, which must outlive it.
class RTI_EXPORT HLAfloat32LE : public DataElement {
public:
    HLAfloat32LE();
    explicit HLAfloat32LE(float const& value);
    explicit HLAfloat32LE(float* variable);
    HLAfloat32LE(HLAfloat32LE const& other);
    ~HLAfloat32LE() override;
    HLAfloat32LE& operator=(HLAfloat32LE const& other);

    RTI_UNIQUE_PTR<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    void decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    Integer64 hash() const override;
    virtual void setDataPointer(float* variable);
    virtual void set(float value);
    virtual float get() const;
    HLAfloat32LE& operator=(float value);
    operator float() const;

protected:
    HLAfloat32LEImplementation* _impl;
};

class HLAfloat64BEImplementation;

/// Encodes one double. Given a pointer, it reads and writes the caller's variable, which must outlive it.
class RTI_EXPORT HLAfloat64BE : public DataElement {
public:
    HLAfloat64BE();
    explicit HLAfloat64BE(double const& value);
    explicit HLAfloat64BE(double* variable);
    HLAfloat64BE(HLAfloat64BE const& other);
    ~HLAfloat64BE() override;
    HLAfloat64BE& operator=(HLAfloat64BE const& other);

    RTI_UNIQUE_PTR<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    void decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    Integer64 hash() const override;
    virtual void setDataPointer(double* variable);
    virtual void set(double value);
    virtual double get() const;
    HLAfloat64BE& operator=(double value);
    operator double() const;

protected:
    HLAfloat64BEImplementation* _impl;
};

class HLAfloat64LEImplementation;

/// Encodes one double. Given a pointer, it reads and writes the caller's variable, which must outlive it.
class RTI_EXPORT HLAfloat64LE : public DataElement {
public:
    HLAfloat64LE();
    explicit HLAfloat64LE(double const& value);
    explicit HLAfloat64LE(double* variable);
    HLAfloat64LE(HLAfloat64LE const& other);
    ~HLAfloat64LE() override;
    HLAfloat64LE& operator=(HLAfloat64LE const& other);

    RTI_UNIQUE_PTR<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    void decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    Integer64 hash() const override;
    virtual void setDataPointer(double* variable);
    virtual void set(double value);
    virtual double get() const;
    HLAfloat64LE& operator=(double value);
    operator double() const;

protected:
    HLAfloat64LEImplementation* _impl;
};

class HLAinteger16BEImplementation;

/// Encodes one Integer16. Given a pointer, it reads and writes the caller's variable, which must outlive it.
class RTI_EXPORT HLAinteger16BE : public DataElement {
public:
    HLAinteger16BE();
    explicit HLAinteger16BE(Integer16 const& value);
    explicit HLAinteger16BE(Integer16* variable);
    HLAinteger16BE(HLAinteger16BE const& other);
    ~HLAinteger16BE() override;
    HLAinteger16BE& operator=(HLAinteger16BE const& other);

    RTI_UNIQUE_PTR<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    void decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    Integer64 hash() const override;
    virtual void setDataPointer(Integer16* variable);
    virtual void set(Integer16 value);
    virtual Integer16 get() const;
    HLAinteger16BE& operator=(Integer16 value);
    operator Integer16() const;

protected:
    HLAinteger16BEImplementation* _impl;
};

class HLAinteger16LEImplementation;

/// Encodes one Integer16. Given a pointer, it reads and writes the caller's variable, which must outlive it.
class RTI_EXPORT HLAinteger16LE : public DataElement {
public:
    HLAinteger16LE();
    explicit HLAinteger16LE(Integer16 const& value);
    explicit HLAinteger16LE(Integer16* variable);
    HLAinteger16LE(HLAinteger16LE const& other);
    ~HLAinteger16LE() override;
    HLAinteger16LE& operator=(HLAinteger16LE const& other);

    RTI_UNIQUE_PTR<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    void decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    Integer64 hash() const override;
    virtual void setDataPointer(Integer16* variable);
    virtual void set(Integer16 value);
    virtual Integer16 get() const;
    HLAinteger16LE& operator=(Integer16 value);
    operator Integer16() const;

protected:
    HLAinteger16LEImplementation* _impl;
};

class HLAinteger32BEImplementation;

/// Encodes one Integer32. Given a pointer, it reads and writes the caller's variable, which must outlive it.
class RTI_EXPORT HLAinteger32BE : public DataElement {
public:
    HLAinteger32BE();
    explicit HLAinteger32BE(Integer32 const& value);
    explicit HLAinteger32BE(Integer32* variable);
    HLAinteger32BE(HLAinteger32BE const& other);
    ~HLAinteger32BE() override;
    HLAinteger32BE& operator=(HLAinteger32BE const& other);

    RTI_UNIQUE_PTR<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    void decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    Integer64 hash() const override;
    virtual void setDataPointer(Integer32* variable);
    virtual void set(Integer32 value);
    virtual Integer32 get() const;
    HLAinteger32BE& operator=(Integer32 value);
    operator Integer32() const;

protected:
    HLAinteger32BEImplementation* _impl;
};

class HLAinteger32LEImplementation;

/// Encodes one Integer32. Given a pointer, it reads and writes the caller's variable, which must outlive it.
class RTI_EXPORT HLAinteger32LE : public DataElement {
public:
    HLAinteger32LE();
    explicit HLAinteger32LE(Integer32 const& value);
    explicit HLAinteger32LE(Integer32* variable);
    HLAinteger32LE(HLAinteger32LE const& other);
    ~HLAinteger32LE() override;
    HLAinteger32LE& operator=(HLAinteger32LE const& other);

    RTI_UNIQUE_PTR<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    void decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    Integer64 hash() const override;
    virtual void setDataPointer(Integer32* variable);
    virtual void set(Integer32 value);
    virtual Integer32 get() const;
    HLAinteger32LE& operator=(Integer32 value);
    operator Integer32() const;

protected:
    HLAinteger32LEImplementation* _impl;
};

class HLAinteger64BEImplementation;

/// Encodes one Integer64. Given a pointer, it reads and writes the caller's variable, which must outlive it.
class RTI_EXPORT HLAinteger64BE : public DataElement {
public:
    HLAinteger64BE();
    explicit HLAinteger64BE(Integer64 const& value);
    explicit HLAinteger64BE(Integer64* variable);
    HLAinteger64BE(HLAinteger64BE const& other);
    ~HLAinteger64BE() override;
    HLAinteger64BE& operator=(HLAinteger64BE const& other);

    RTI_UNIQUE_PTR<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    void decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    Integer64 hash() const override;
    virtual void setDataPointer(Integer64* variable);
    virtual void set(Integer64 value);
    virtual Integer64 get() const;
    HLAinteger64BE& operator=(Integer64 value);
    operator Integer64() const;

protected:
    HLAinteger64BEImplementation* _impl;
};

class HLAinteger64LEImplementation;

/// Encodes one Integer64. Given a pointer, it reads and writes the caller's variable, which must outlive it.
class RTI_EXPORT HLAinteger64LE : public DataElement {
public:
    HLAinteger64LE();
    explicit HLAinteger64LE(Integer64 const& value);
    explicit HLAinteger64LE(Integer64* variable);
    HLAinteger64LE(HLAinteger64LE const& other);
    ~HLAinteger64LE() override;
    HLAinteger64LE& operator=(HLAinteger64LE const& other);

    RTI_UNIQUE_PTR<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    void decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    Integer64 hash() const override;
    virtual void setDataPointer(Integer64* variable);
    virtual void set(Integer64 value);
    virtual Integer64 get() const;
    HLAinteger64LE& operator=(Integer64 value);
    operator Integer64() const;

protected:
    HLAinteger64LEImplementation* _impl;
};

} // namespace rti1516e
