#pragma once

#include "core/value/path.h"

#include <optional>

// Releases of providers that ended a change which came back in every plan, from resources/fixes.json.
namespace tfloupe {

/// How the two sides differed. `Unstated` stands for any of the others.
enum class Symptom : std::uint8_t { Unstated, Order, Spelling, Unset };

struct ProviderFix {
    std::string version;
    Symptom symptom = Symptom::Unstated;
    /// How many steps of the path lead to the attribute that was fixed.
    std::size_t depth = 0;
};

/// Those for any attribute on `path`, the latest first.
std::vector<ProviderFix> fixesOfAttribute(std::string_view type, PathView path);

/// For an unset argument that the provider itself plans as unknown, and then replaces the resource for.
std::optional<ProviderFix> fixOfUnknownForcing(std::string_view type);

bool isOlderVersion(std::string_view version, std::string_view other);

} // namespace tfloupe
