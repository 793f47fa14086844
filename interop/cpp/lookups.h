// What a federate has asked the RTI about names and handles. It keeps the answers, as real federates do: so a send
// needs no other call, and an object still has its name in the callback that removes it.
#pragma once

#include "api.h"

#include <map>
#include <mutex>
#include <string>
#include <utility>

template <class Key, class Value> class Cache {
public:
    template <class LookUp> Value get(Key const& key, LookUp look_up) {
        std::unique_lock lock(mutex_);
        if (auto const found = values_.find(key); found != values_.end()) return found->second;
        // A call may wait for a callback that also needs this cache.
        lock.unlock();
        Value value = look_up();
        lock.lock();
        return values_[key] = std::move(value);
    }

private:
    std::mutex mutex_;
    std::map<Key, Value> values_;
};

struct Lookups {
    Cache<std::wstring, ObjectInstanceHandle> objects;
    Cache<ObjectInstanceHandle, std::wstring> object_names;
    Cache<ObjectInstanceHandle, ObjectClassHandle> classes_of_objects;
    Cache<std::pair<ObjectClassHandle, std::wstring>, AttributeHandle> attributes;
    Cache<std::wstring, InteractionClassHandle> interaction_classes;
    Cache<std::pair<InteractionClassHandle, std::wstring>, ParameterHandle> parameters;
};
