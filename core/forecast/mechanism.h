#pragma once

#include "core/forecast/situation.h"

// What Terraform does with an ignore: it copies the prior value over the configured one at that path, if the path
// resolves on both sides. A last `["key"]` is split off first.
namespace tfloupe::lifecycle {

/// Why a path goes no further.
enum class Obstacle : std::uint8_t {
    None,
    DottedKey,     ///< `map.key`
    BracketedName, ///< `object["name"].more`
    NumberedKey,   ///< `map[0]`
    NamedElement,  ///< `list.name`
    Set,
    Scalar,
    MissingElement,
    MissingMember,
    Null,
    Unknown,
    UnknownMap, ///< Not even the map itself can be pinned.
    TypeChanges,
    OddName, ///< An object's member whose name cannot follow a dot.
    Shifted, ///< The index resolves, but to different elements on the two sides.
    HiddenIndex,
};

struct Landing {
    /// `Parent`: a last `["key"]` on what is no map pins the whole of it.
    enum class Pins : std::uint8_t { Nothing, Value, Key, Parent };

    Pins pins = Pins::Nothing;
    Obstacle obstacle = Obstacle::None;
    /// How many steps lead to what is pinned, or to the obstacle.
    std::size_t depth = 0;
    /// Terraform panics on the ignore.
    bool crashes = false;
};

/// `target` is what the prior value is copied into: the configuration, or a legacy provider's plan.
Landing landingOf(const Situation& situation, PathView ignore, const Value& target, World& world);
Value withIgnoresApplied(const Situation& situation, std::span<const Path> ignores, const Value& target, World& world);

struct Spelling {
    Path path;
    /// Why it is shorter than what was asked for.
    Obstacle obstacle = Obstacle::None;
};

/// The longest ignore that leads towards `path` and lands.
Spelling spell(const Situation& situation, PathView path, const Value& target, World& world);

/// Reads `map.0` as a key and `list["0"]` as an index, and stops at a string.
Path placeOf(const Situation& situation, PathView path);

} // namespace tfloupe::lifecycle
