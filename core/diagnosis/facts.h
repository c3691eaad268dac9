#pragma once

#include "core/value/value.h"

#include <unordered_set>

namespace tfloupe {

/// What is known of providers' lasting differences: resources/perpetual.json, whose format is in docs/contributing.md.
const Value& perpetualFacts();

/// In lower case, split at anything but letters and digits and before a capital.
std::vector<std::string> wordsOfName(std::string_view name);
/// Whether a word of `name` is in the facts' list `listName`.
bool hasListedWord(std::string_view name, std::string_view listName);

/// The attribute of its host that does the same job as a part with these values. `fact` is the part's, from `parts`.
std::string inlineAttributeOf(const Value& fact, const Value& values);

void collectTexts(const Value& value, std::unordered_set<std::string_view>& texts);

/// The resource `type` that keeps in the state what a volatile function gives: as its attribute `is`, made `of`
/// another.
const Value& keeperOf(const std::string& function);

} // namespace tfloupe
