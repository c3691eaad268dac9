#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace tfloupe {

/// Two positions that show one element. Either may be `none`.
struct Pairing {
    static constexpr std::size_t none = static_cast<std::size_t>(-1);

    std::size_t before = none;
    std::size_t after = none;

    friend auto operator<=>(const Pairing&, const Pairing&) = default;
};

/// The stretch of both sides between two pairings.
struct Gap {
    std::size_t beforeBegin = 0;
    std::size_t beforeEnd = 0;
    std::size_t afterBegin = 0;
    std::size_t afterEnd = 0;
};

/// Pairs equal hashes in order. The longest such run for ordinary input; near-linear however much differs.
std::vector<Pairing> commonSubsequence(std::span<const std::size_t> before, std::span<const std::size_t> after);

/// The most pairings that do not cross. They come and go ordered by `after`.
std::vector<Pairing> withoutCrossings(std::span<const Pairing> pairings);

/// One gap before each of `anchors`, which do not cross, and one after the last.
std::vector<Gap> gapsAround(std::span<const Pairing> anchors, std::size_t beforeSize, std::size_t afterSize);

/// Every position of both sides, in order. What differs between two equal runs is paired off from its start.
std::vector<Pairing> alignSideBySide(std::span<const std::size_t> before, std::span<const std::size_t> after);

} // namespace tfloupe
