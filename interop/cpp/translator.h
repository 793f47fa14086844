// Converts between plain values and those of the C++ API. Names stand for handles, which the RTI looks up.
#pragma once

#include "api.h"
#include "lookups.h"
#include "notation.h"

#include <memory>

// Serves one call or one callback, from its first argument to its last: an attribute or a parameter belongs to the
// class or object that came before it.
class Translator {
public:
    Translator(Rti& rti, Lookups& lookups) : rti_(rti), lookups_(lookups) {}

    template <class T> decltype(auto) read(Plain const& plain) {
        if constexpr (std::is_same_v<T, LogicalTime>) {
            return read_time(plain);
        } else if constexpr (std::is_same_v<T, LogicalTimeInterval>) {
            return read_interval(plain);
        } else {
            T value{};
            read(plain, value);
            return value;
        }
    }

    static Literal write(bool flag) { return flag_literal(flag); }
    static Literal write(double real) { return real_literal(real); }
    static Literal write(unsigned long whole) { return std::to_string(whole); }
    static Literal write(std::wstring const& text) { return text_literal(text); }
    static Literal write(VariableLengthData const& bytes) { return bytes_literal(bytes.data(), bytes.size()); }
    static Literal write(LogicalTime const& time);
    static Literal write(LogicalTimeInterval const& interval);
    static Literal write(RangeBounds const& bounds);
    static Literal write(OrderType order);
    static Literal write(ResignAction action);
    static Literal write(SaveStatus status);
    static Literal write(RestoreStatus status);
    static Literal write(SaveFailureReason reason);
    static Literal write(RestoreFailureReason reason);
    static Literal write(SynchronizationPointFailureReason reason);
    static Literal write(RegionHandle const& region);
    static Literal write(MessageRetractionHandle const& retraction);
    static Literal write(FederationExecutionInformation const& federation);
#if EDITION == 2025
    static Literal write(FederationExecutionMemberInformation const& member);
#endif
    Literal write(FederateHandle const& federate);
    Literal write(ObjectClassHandle const& object_class);
    Literal write(InteractionClassHandle const& interaction_class);
    Literal write(ObjectInstanceHandle const& object);
    Literal write(AttributeHandle const& attribute);
    Literal write(ParameterHandle const& parameter);
    Literal write(DimensionHandle const& dimension);
    Literal write(Transportation const& transportation);
    Literal write(FederateHandleSaveStatusPair const& status);
    Literal write(FederateRestoreStatus const& status);

    template <class T> Literal write(T const* optional) { return optional == nullptr ? none : write(*optional); }
    template <class T> Literal write(std::set<T> const& items) { return set_literal(write_each(items)); }
    template <class T> Literal write(std::vector<T> const& items) { return set_literal(write_each(items)); }
    template <class Handle> Literal write(std::map<Handle, VariableLengthData> const& values) {
        Literals entries;
        for (auto const& [handle, value] : values) {
            entries.push_back(write(handle) + ":" + write(value));
        }
        return dictionary_literal(entries);
    }

private:
    LogicalTime const& read_time(Plain const& plain);
    LogicalTimeInterval const& read_interval(Plain const& plain);

    static void read(Plain const& plain, bool& flag) { flag = plain.flag; }
    static void read(Plain const& plain, std::wstring& text) { text = plain.text; }
    static void read(Plain const& plain, VariableLengthData& bytes);
    static void read(Plain const& plain, RangeBounds& bounds);
    static void read(Plain const& plain, CallbackModel& model);
    static void read(Plain const& plain, OrderType& order);
    static void read(Plain const& plain, ResignAction& action);
    static void read(Plain const& plain, ServiceGroup& group);
    static void read(Plain const& plain, RegionHandle& region);
    static void read(Plain const& plain, MessageRetractionHandle& retraction);
    void read(Plain const& plain, FederateHandle& federate);
    void read(Plain const& plain, ObjectClassHandle& object_class);
    void read(Plain const& plain, InteractionClassHandle& interaction_class);
    void read(Plain const& plain, ObjectInstanceHandle& object);
    void read(Plain const& plain, AttributeHandle& attribute);
    void read(Plain const& plain, ParameterHandle& parameter);
    void read(Plain const& plain, DimensionHandle& dimension);
    void read(Plain const& plain, Transportation& transportation);
    void read(Plain const& plain, AttributeHandleSetRegionHandleSetPair& pair);

    template <class T> void read(Plain const& plain, std::set<T>& items) {
        for (Plain const& item : plain.items) {
            items.insert(read<T>(item));
        }
    }
    template <class T> void read(Plain const& plain, std::vector<T>& items) {
        for (Plain const& item : plain.items) {
            items.push_back(read<T>(item));
        }
    }
    template <class Handle> void read(Plain const& plain, std::map<Handle, VariableLengthData>& values) {
        for (Plain const& pair : plain.items) {
            read(pair.items.at(1), values[read<Handle>(pair.items.at(0))]);
        }
    }

    template <class Items> Literals write_each(Items const& items) {
        Literals written;
        for (auto const& item : items) {
            written.push_back(write(item));
        }
        return written;
    }

    ObjectClassHandle class_of_attributes();

    Rti& rti_;
    Lookups& lookups_;
    ObjectClassHandle object_class_;
    ObjectInstanceHandle object_;
    InteractionClassHandle interaction_class_;
    std::unique_ptr<LogicalTime> time_;
    std::unique_ptr<LogicalTimeInterval> interval_;
};
