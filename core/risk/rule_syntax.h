#pragma once

#include "core/value/value.h"

// The YAML of a file of rules. Each of these throws `RuleProblem`.
namespace tfloupe::risk {

struct RuleProblem {
    std::string message;
};

Value ruleDocument(std::string_view text);
std::string scalarOf(const Value& node, std::string_view key);
std::span<const Value> itemsOf(const Value& node, std::string_view key);
/// The position among `names` of the value at `key`.
std::size_t choiceOf(const Value& node, std::string_view key, std::span<const std::string_view> names);
std::size_t choiceOf(const std::string& word, std::string_view key, std::span<const std::string_view> names);
void requireKeys(const Value& node, std::initializer_list<const char*> keys);
/// Each of `keys` stands between spaces.
void allowKeys(const Value& node, std::string_view keys);

} // namespace tfloupe::risk
