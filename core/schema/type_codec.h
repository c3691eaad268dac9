#pragma once

#include "core/schema/type.h"

#include <optional>

namespace tfloupe {

/// A type as a catalogue file stores it. A change here needs a new `CataloguePack::formatVersion`.
std::string encodeType(const Type& type);
/// Nothing, if the bytes are damaged.
std::optional<Type> decodeType(std::string_view bytes);

} // namespace tfloupe
