#pragma once

#include "core/value/text.h"
#include "core/value/value.h"

#include <deque>
#include <unordered_map>
#include <unordered_set>

namespace tfloupe {

/// Stands for a secret inside longer text.
constexpr std::string_view hiddenText = "••••••";

/// The secret values of a document, so that their unmarked copies can be hidden too. Values as common as `true`
/// or `1` are not tracked: they are hidden only where they are marked.
class Secrets {
public:
    Secrets() = default;
    Secrets(Secrets&&) = default;
    Secrets& operator=(Secrets&&) = default;

    /// The value and everything in it.
    void add(const Value& value);

    /// The whole of `value` is a secret.
    bool isCopy(const Value& value) const;
    /// Where `text` holds a secret, as it is or escaped or encoded, or what looks like one. Ordered and apart.
    std::vector<TextRange> find(std::string_view text) const;
    /// For any text that does not come from a diff tree: source, logs, Terraform's output.
    std::string redact(std::string_view text) const;

private:
    void addText(std::string_view text);
    void addSpellings(const std::string& secret);
    void findKnown(std::string_view text, std::vector<TextRange>& ranges) const;

    std::unordered_set<std::size_t> wholeValues_;
    std::deque<std::string> storage_;
    std::unordered_set<std::string_view> texts_;
    /// Text is scanned through these three, each ruling out most of what the one before let through.
    std::vector<bool> mayStart_;
    std::unordered_map<std::uint64_t, std::vector<std::size_t>> lengthsByStart_;
    std::unordered_set<std::size_t> outlines_;
};

/// `text` with each of `ranges` replaced, line by line, so that the lines keep their numbers.
std::string withRangesHidden(std::string_view text, std::span<const TextRange> ranges);

} // namespace tfloupe
