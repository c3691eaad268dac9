#pragma once

#include "core/diff/row.h"
#include "core/document/entry.h"

namespace tfloupe {

/// What a colour means, in the terminal and in the window.
enum class Tone : std::uint8_t { Plain, Muted, Strong, New, Old, Update, Replace };

Tone toneOf(Action action);
/// By its action, or by its taint or failure.
Tone toneOf(const Entry& entry);
Tone toneOf(Difference difference);

/// Text that is already escaped for display.
struct StyledLine {
    std::string text;
    Tone tone = Tone::Plain;
};

using StyledText = std::vector<StyledLine>;

/// With a newline after each line, and ANSI colours if asked.
std::string toTerminal(const StyledText& lines, bool coloured);

} // namespace tfloupe
