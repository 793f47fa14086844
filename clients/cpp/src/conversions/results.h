// Converts from C to C++: in the library the results of services and the arguments of callbacks, and in the adapter the
// arguments of services. Each has its own "handles.h".
#pragma once

#include "handles.h"
#include "text.h"

#include <RTI/RangeBounds.h>
#include <RTI/Typedefs.h>
#include <wshla.h>

#include <optional>
#include <type_traits>

namespace WSHLA_NAMESPACE {

/// Chooses among the overloads of `convert`, since one C type stands for several C++ types.
template <class Target> struct To {};

template <class Target, class Source> Target from_c(Source const& source) { return convert(To<Target>(), source); }

template <class Handle> auto convert(To<Handle>, wshla_handle number) -> decltype(HandleAccess<Handle>::make(number)) {
    return HandleAccess<Handle>::make(number);
}

template <class Enum> std::enable_if_t<std::is_enum_v<Enum>, Enum> convert(To<Enum>, std::int32_t number) {
    return static_cast<Enum>(number);
}

inline OrderType convert(To<OrderType>, wshla_order_type order) { return static_cast<OrderType>(order + RECEIVE); }

inline std::wstring convert(To<std::wstring>, char const* text) { return to_wide(text); }

inline FederateHandle convert(To<FederateHandle>, wshla_joined const& joined) {
    return from_c<FederateHandle>(joined.federate);
}

inline RangeBounds convert(To<RangeBounds>, wshla_range_bounds bounds) { return {bounds.lower, bounds.upper}; }

inline FederateHandleSaveStatusPair convert(To<FederateHandleSaveStatusPair>, wshla_federate_save_status const& save) {
    return {from_c<FederateHandle>(save.federate), from_c<SaveStatus>(save.status)};
}

inline FederateRestoreStatus convert(To<FederateRestoreStatus>, wshla_federate_restore_status const& restore) {
    return {from_c<FederateHandle>(restore.before), from_c<FederateHandle>(restore.after),
            from_c<RestoreStatus>(restore.status)};
}

inline FederationExecutionInformation convert(To<FederationExecutionInformation>, wshla_federation_info const& info) {
    return {to_wide(info.name), to_wide(info.time_implementation)};
}

inline VariableLengthData convert(To<VariableLengthData>, wshla_bytes bytes) { return {bytes.data, bytes.size}; }

template <class Handle> auto convert(To<std::map<Handle, VariableLengthData>>, wshla_values values) {
    std::map<Handle, VariableLengthData> map;
    for (size_t index = 0; index < values.count; ++index) {
        wshla_value const& value = values.items[index];
        map[from_c<Handle>(value.handle)].setData(value.data, value.size);
    }
    return map;
}

inline AttributeHandleSetRegionHandleSetPair convert(To<AttributeHandleSetRegionHandleSetPair>,
                                                     wshla_attribute_regions const& pair) {
    return {from_c<AttributeHandleSet>(pair.attributes), from_c<RegionHandleSet>(pair.regions)};
}

template <class Collection, class List, class = decltype(List::items)>
Collection convert(To<Collection>, List const& list) {
    Collection collection;
    for (size_t index = 0; index < list.count; ++index) {
        collection.insert(collection.end(), from_c<typename Collection::value_type>(list.items[index]));
    }
    return collection;
}

#if WSHLA_EDITION == 2010

/// A transportation type that the FOM defines has a number after BEST_EFFORT.
inline TransportationType convert(To<TransportationType>, wshla_handle type) {
    return static_cast<TransportationType>(type - WSHLA_RELIABLE + RELIABLE);
}

template <class Info> Info supplemental_info(wshla_handle producer) {
    return producer == 0 ? Info() : Info(from_c<FederateHandle>(producer));
}

template <class Info> Info supplemental_info(wshla_handle producer, wshla_handles const* regions) {
    Info info = supplemental_info<Info>(producer);
    info.hasSentRegions = regions != nullptr;
    if (regions != nullptr) info.sentRegions = from_c<RegionHandleSet>(*regions);
    return info;
}

#else

inline FederationExecutionMemberInformation convert(To<FederationExecutionMemberInformation>,
                                                    wshla_member_info const& member) {
    return {to_wide(member.name), to_wide(member.federate_type)};
}

inline ConfigurationResult convert(To<ConfigurationResult>, wshla_configuration_result const& result) {
    return {result.configuration_used, result.address_used, from_c<AdditionalSettingsResultCode>(result.settings),
            to_wide(result.message)};
}

/// Holds an optional argument while a callback has a pointer to it.
template <class Value> class Nullable {
public:
    explicit Nullable(wshla_handle handle) {
        if (handle != 0) value_ = from_c<Value>(handle);
    }

    explicit Nullable(wshla_handles const* handles) {
        if (handles != nullptr) value_ = from_c<Value>(*handles);
    }

    [[nodiscard]] Value const* get() const { return value_ ? &*value_ : nullptr; }

private:
    std::optional<Value> value_;
};

#endif

} // namespace WSHLA_NAMESPACE
