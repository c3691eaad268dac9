#pragma once

#include "core/value/path.h"

#include <optional>

namespace tfloupe {

enum class Mode : std::uint8_t { Managed, Data, Ephemeral };

/// From `count` (an index) or `for_each` (a key), if the block has either.
using InstanceKey = std::optional<Step>;

struct ModuleStep {
    std::string name;
    InstanceKey key;

    friend auto operator<=>(const ModuleStep&, const ModuleStep&) = default;
};

/// Empty for the root module.
using ModulePath = std::vector<ModuleStep>;

/// `module.net["eu"].data.aws_vpc.main[0]`
struct Address {
    ModulePath module;
    Mode mode = Mode::Managed;
    std::string type;
    std::string name;
    InstanceKey key;

    /// The block in the configuration that all its instances share.
    Address withoutKeys() const;
    /// `data.aws_vpc.main`: how its own module refers to it.
    std::string localName() const;
    friend auto operator<=>(const Address&, const Address&) = default;
};

std::string toString(const ModulePath& module);
std::string toString(const Address& address);

Result<Address> parseAddress(std::string_view text);
Result<ModulePath> parseModulePath(std::string_view text);

/// Reads a plan's `mode`.
Mode modeFromName(std::string_view name);
/// Reads a plan's `index` or a state's `index_key`.
InstanceKey instanceKeyFromJson(const Value& index);

} // namespace tfloupe
