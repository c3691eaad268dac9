#pragma once

#include "core/value/address.h"

#include <unordered_map>

namespace tfloupe {

/// A plan's `configuration`, by address. Instance keys are ignored. Its constants are unmasked.
class Configuration {
public:
    explicit Configuration(Value json);

    const Value& json() const { return json_; }
    /// Has `resources`, `module_calls`, `variables` and `outputs`.
    const Value& module(const ModulePath& path) const;
    /// Has `expressions`, `count_expression`, `depends_on` and so on. Absent if the block is gone.
    const Value& resource(const Address& address) const;
    const Value& resource(std::string_view address) const;

private:
    void indexModule(const Value& module, const std::string& prefix);

    Value json_;
    std::unordered_map<std::string, Value> resources_;
};

} // namespace tfloupe
