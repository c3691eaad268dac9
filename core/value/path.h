#pragma once

#include "core/value/result.h"
#include "core/value/value.h"

namespace tfloupe {

/// One step into a value. The kind is its spelling, which matters to Terraform: `.name`, `["key"]` or `[0]`.
struct Step {
    enum class Kind : std::uint8_t { Attribute, Key, Index };

    Kind kind = Kind::Attribute;
    std::string name;
    std::size_t index = 0;

    static Step attribute(std::string name) { return {Kind::Attribute, std::move(name)}; }
    static Step key(std::string name) { return {Kind::Key, std::move(name)}; }
    static Step element(std::size_t index) { return {Kind::Index, {}, index}; }

    bool isIndex() const { return kind == Kind::Index; }
    /// Leads to the same place in JSON, however it is spelled.
    bool samePlace(const Step& other) const {
        return isIndex() == other.isIndex() && name == other.name && index == other.index;
    }
    friend auto operator<=>(const Step&, const Step&) = default;
};

using Path = std::vector<Step>;
using PathView = std::span<const Step>;

/// As written in Terraform: `stage[0].configuration["OAuthToken"]`.
std::string toString(PathView path);

/// Reads Terraform's spelling (also `list.0`), or a JSON array of steps.
Result<Path> parsePath(std::string_view text);
/// A JSON array of strings and numbers. Stops before a step of any other kind, such as a set's element.
Path pathFromJson(const Value& steps);

bool samePlace(PathView left, PathView right);
/// `path` is `ancestor` or lies below it, however either is spelled.
bool isWithin(PathView path, PathView ancestor);
Path extended(PathView path, Step step);

const Value& valueAt(const Value& value, const Step& step);
const Value& valueAt(const Value& value, PathView path);

} // namespace tfloupe
