#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tfloupe::risk {

using Words = std::vector<std::string>;

/// `*` stands for any text and `?` for one character, in either case. If `text` has wildcards too, this says whether
/// the pattern covers all that it stands for.
bool globMatches(std::string_view pattern, std::string_view text);
/// In a pattern, it stands for a star and nothing else. A rule spells it `\*`.
inline constexpr char literalStar = '\x01';
/// Some text may match both.
bool globsOverlap(std::string_view left, std::string_view right);
bool matchesAny(const Words& patterns, std::string_view text);

/// `a_{b,c}` gives `a_b` and `a_c`. Stops at a thousand.
Words withBracesExpanded(std::string_view pattern);

/// `hostNetwork` and `Host-Network` give `host_network`, so that one rule serves arguments, manifests and charts.
std::string snakeCase(std::string_view name);

/// `dotted` is names joined by dots. The pattern matches its last names, or all of them if it begins with `/`.
bool attributeMatches(std::string_view pattern, std::string_view dotted);

/// With underscores for its dots and slashes.
std::string inWords(std::string_view name);

/// What says what a value is about: the attribute's name, with those above it as long as it has only `emptyWords`.
/// `versioning.enabled` is about versioning, and a resource's own `enabled` is about its type.
struct TellingName {
    std::string words;
    bool needsType = false;
};
TellingName tellingName(std::string_view type, std::string_view dotted, const Words& emptyWords);

/// How many of the words of `name` begin one of `topics`, each of which is one whole word or several.
std::size_t mentionsOf(const Words& topics, std::string_view name);

} // namespace tfloupe::risk
