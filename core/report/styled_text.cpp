#include "core/report/styled_text.h"

#include <array>

namespace tfloupe {

Tone toneOf(Action action) {
    switch (action) {
    case Action::Create:
        return Tone::New;
    case Action::Delete:
    case Action::Forget:
        return Tone::Old;
    case Action::Update:
    case Action::Other:
        return Tone::Update;
    case Action::Replace:
        return Tone::Replace;
    default:
        return Tone::Muted;
    }
}

Tone toneOf(const Entry& entry) {
    if (entry.action == Action::NoOp && (entry.tainted || entry.isFailedCheck() || !entry.deposed.empty()))
        return Tone::Old;
    return toneOf(entry.action);
}

Tone toneOf(Difference difference) {
    constexpr std::array tones{Tone::Plain, Tone::New, Tone::Old, Tone::Update};
    return tones.at(static_cast<std::size_t>(difference));
}

std::string toTerminal(const StyledText& lines, bool coloured) {
    constexpr std::array<std::string_view, 7> codes{"", "2", "1", "94", "91", "33", "95"};
    std::string out;
    for (const auto& [text, tone] : lines) {
        if (coloured && tone != Tone::Plain)
            out += fmt::format("\x1b[{}m{}\x1b[0m\n", codes.at(static_cast<std::size_t>(tone)), text);
        else
            out.append(text) += '\n';
    }
    return out;
}

} // namespace tfloupe
