#include "core/diff/words.h"

#include "core/diff/alignment.h"

#include <algorithm>

namespace tfloupe {
namespace {

std::vector<std::string_view> splitWords(std::string_view text) {
    const auto inWord = [](char c) { return isAsciiLetter(c) || isAsciiDigit(c) || !isAscii(c); };
    std::vector<std::string_view> words;
    while (!text.empty()) {
        const std::size_t length = std::ranges::find_if_not(text, inWord) - text.begin();
        words.push_back(text.substr(0, std::max<std::size_t>(length, 1)));
        text.remove_prefix(words.back().size());
    }
    return words;
}

std::vector<std::size_t> hashesOfPieces(const std::vector<std::string_view>& pieces) {
    std::vector<std::size_t> hashes(pieces.size());
    std::ranges::transform(pieces, hashes.begin(), std::hash<std::string_view>{});
    return hashes;
}

void addWordRange(std::vector<TextRange>& ranges, std::string_view text, std::span<const std::string_view> words) {
    if (words.empty())
        return;
    const auto offset = [&](const char* at) { return static_cast<std::size_t>(at - text.data()); };
    const TextRange range{offset(words.front().data()), offset(words.back().data()) + words.back().size()};
    // One shared dot or dash between two changes is not worth a break.
    if (!ranges.empty() && range.begin - ranges.back().end <= 1)
        ranges.back().end = range.end;
    else
        ranges.push_back(range);
}

} // namespace

WordChanges changedWords(std::string_view before, std::string_view after) {
    const std::vector<std::string_view> left = splitWords(before);
    const std::vector<std::string_view> right = splitWords(after);
    const std::vector<Pairing> common = commonSubsequence(hashesOfPieces(left), hashesOfPieces(right));
    const auto isWord = [&](const Pairing& pair) {
        const char first = left[pair.before].front();
        return isAsciiLetter(first) || isAsciiDigit(first) || !isAscii(first);
    };
    WordChanges changes;
    if (std::ranges::none_of(common, isWord))
        return changes;
    for (const Gap& gap : gapsAround(common, left.size(), right.size())) {
        addWordRange(changes.before, before, std::span(left).subspan(gap.beforeBegin, gap.beforeEnd - gap.beforeBegin));
        addWordRange(changes.after, after, std::span(right).subspan(gap.afterBegin, gap.afterEnd - gap.afterBegin));
    }
    return changes;
}

std::vector<LinePair> alignLines(std::string_view before, std::string_view after) {
    const std::vector<std::string_view> left = splitLines(before);
    const std::vector<std::string_view> right = splitLines(after);
    std::vector<LinePair> rows;
    for (const Pairing& pair : alignSideBySide(hashesOfPieces(left), hashesOfPieces(right))) {
        LinePair& row = rows.emplace_back();
        if (pair.before != Pairing::none) {
            row.beforeNumber = pair.before + 1;
            row.before = left[pair.before];
        }
        if (pair.after != Pairing::none) {
            row.afterNumber = pair.after + 1;
            row.after = right[pair.after];
        }
    }
    return rows;
}

} // namespace tfloupe
