#include "core/diff/alignment.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include <dtl/dtl.hpp>

namespace tfloupe {
namespace {

/// dtl's time and memory grow with length times distance, so longer stretches take the rougher way.
constexpr std::size_t mostForExactAlignment = 2000;

struct LikelyPartners {
    std::vector<std::size_t> hashes;
    std::vector<std::size_t> positions;
};

/// What the other side lacks cannot pair, and would only add distance.
LikelyPartners alsoIn(std::span<const std::size_t> side, std::span<const std::size_t> other, std::size_t offset) {
    const std::unordered_set<std::size_t> known(other.begin(), other.end());
    LikelyPartners kept;
    for (std::size_t i = 0; i < side.size(); ++i) {
        if (known.contains(side[i])) {
            kept.hashes.push_back(side[i]);
            kept.positions.push_back(offset + i);
        }
    }
    return kept;
}

std::vector<Pairing> alignExactly(const std::vector<std::size_t>& before, const std::vector<std::size_t>& after) {
    dtl::Diff<std::size_t> diff(before, after);
    diff.compose();
    std::vector<Pairing> pairs;
    Pairing next{0, 0};
    for (const auto& [hash, edit] : diff.getSes().getSequence()) {
        if (edit.type == dtl::SES_COMMON)
            pairs.push_back(next);
        next.before += edit.type != dtl::SES_ADD;
        next.after += edit.type != dtl::SES_DELETE;
    }
    return pairs;
}

/// Pairs the nth occurrence with the nth, then drops what crosses.
std::vector<Pairing> alignByOccurrence(const std::vector<std::size_t>& before, const std::vector<std::size_t>& after) {
    std::unordered_map<std::size_t, std::vector<std::size_t>> waiting;
    for (std::size_t i = before.size(); i-- > 0;)
        waiting[before[i]].push_back(i);
    std::vector<Pairing> pairs;
    for (std::size_t i = 0; i < after.size(); ++i) {
        if (std::vector<std::size_t>& positions = waiting[after[i]]; !positions.empty()) {
            pairs.push_back({positions.back(), i});
            positions.pop_back();
        }
    }
    return withoutCrossings(pairs);
}

} // namespace

std::vector<Pairing> commonSubsequence(std::span<const std::size_t> before, std::span<const std::size_t> after) {
    const std::size_t shortest = std::min(before.size(), after.size());
    std::vector<Pairing> pairs;
    std::size_t head = 0;
    for (; head < shortest && before[head] == after[head]; ++head)
        pairs.push_back({head, head});
    std::size_t tail = 0;
    while (head + tail < shortest && before[before.size() - 1 - tail] == after[after.size() - 1 - tail])
        ++tail;

    if (head + tail < shortest) {
        const auto middleBefore = before.subspan(head, before.size() - head - tail);
        const auto middleAfter = after.subspan(head, after.size() - head - tail);
        const LikelyPartners left = alsoIn(middleBefore, middleAfter, head);
        const LikelyPartners right = alsoIn(middleAfter, middleBefore, head);
        const bool small = left.hashes.size() + right.hashes.size() <= mostForExactAlignment;
        for (const Pairing& pair : (small ? alignExactly : alignByOccurrence)(left.hashes, right.hashes))
            pairs.push_back({left.positions[pair.before], right.positions[pair.after]});
    }
    for (; tail > 0; --tail)
        pairs.push_back({before.size() - tail, after.size() - tail});
    return pairs;
}

std::vector<Pairing> withoutCrossings(std::span<const Pairing> pairings) {
    std::vector<std::size_t> lastOfLength;
    std::vector<std::size_t> previous(pairings.size());
    for (std::size_t i = 0; i < pairings.size(); ++i) {
        const auto slot = std::ranges::partition_point(
            lastOfLength, [&](std::size_t last) { return pairings[last].before < pairings[i].before; });
        previous[i] = slot == lastOfLength.begin() ? Pairing::none : *(slot - 1);
        if (slot == lastOfLength.end())
            lastOfLength.push_back(i);
        else
            *slot = i;
    }
    std::vector<Pairing> kept;
    for (std::size_t i = lastOfLength.empty() ? Pairing::none : lastOfLength.back(); i != Pairing::none;
         i = previous[i])
        kept.push_back(pairings[i]);
    std::ranges::reverse(kept);
    return kept;
}

std::vector<Gap> gapsAround(std::span<const Pairing> anchors, std::size_t beforeSize, std::size_t afterSize) {
    std::vector<Gap> gaps;
    Pairing next{0, 0};
    for (const Pairing& anchor : anchors) {
        gaps.push_back({next.before, anchor.before, next.after, anchor.after});
        next = {anchor.before + 1, anchor.after + 1};
    }
    gaps.push_back({next.before, beforeSize, next.after, afterSize});
    return gaps;
}

std::vector<Pairing> alignSideBySide(std::span<const std::size_t> before, std::span<const std::size_t> after) {
    const std::vector<Pairing> anchors = commonSubsequence(before, after);
    std::vector<Pairing> rows;
    std::size_t nextAnchor = 0;
    for (Gap gap : gapsAround(anchors, before.size(), after.size())) {
        while (gap.beforeBegin < gap.beforeEnd || gap.afterBegin < gap.afterEnd)
            rows.push_back({gap.beforeBegin < gap.beforeEnd ? gap.beforeBegin++ : Pairing::none,
                            gap.afterBegin < gap.afterEnd ? gap.afterBegin++ : Pairing::none});
        if (nextAnchor < anchors.size())
            rows.push_back(anchors[nextAnchor++]);
    }
    return rows;
}

} // namespace tfloupe
