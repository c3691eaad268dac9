#pragma once

#include "core/document/entry.h"
#include "core/document/json_cursor.h"

// What the index keeps of one entry. These throw what simdjson throws.
namespace tfloupe {

/// A member that plans and both kinds of state have in common. Others are passed over.
void indexIdentity(Entry& entry, std::string_view key, JsonCursor value);

/// An element of `resource_changes` or its like. Walks to its end.
Entry indexResourceChange(JsonCursor change, Section section);
/// Once `entry.json` is known. Terraform 1.0.0 gave drift only the parts of an address.
void completeAddress(Entry& entry);

inline bool mirrorMarksAnything(JsonCursor mirror) {
    return contains(skipJson(mirror), "true");
}

} // namespace tfloupe
