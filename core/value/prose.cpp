#include "core/value/prose.h"

#include "core/value/text.h"

namespace tfloupe {
namespace {
/// Stands on both sides of a code span. Escaping keeps it out of everything else.
constexpr char codeFence = '\x01';
} // namespace

Prose::Prose(std::string_view text) : marked_(printable(text)) {}

Prose Prose::fromMarked(std::string marked) {
    Prose prose;
    prose.marked_ = std::move(marked);
    return prose;
}

Prose Prose::list(std::span<const Prose> items, std::size_t most) {
    const std::size_t shown = items.size() > most ? most - 1 : items.size();
    std::string out;
    for (std::size_t i = 0; i < shown; ++i)
        out.append(i == 0 ? "" : i + 1 == items.size() ? " and " : ", ").append(items[i].marked_);
    if (shown < items.size())
        out += fmt::format(" and {} more", items.size() - shown);
    return fromMarked(std::move(out));
}

std::string Prose::plain() const {
    std::string out = marked_;
    std::erase(out, codeFence);
    return out;
}

std::vector<Prose::Span> Prose::spans() const {
    std::vector<Span> spans(1);
    for (const char c : marked_) {
        if (c == codeFence)
            spans.push_back({"", !spans.back().isCode});
        else
            spans.back().text += c;
    }
    std::erase_if(spans, [](const Span& span) { return span.text.empty(); });
    return spans;
}

Prose& Prose::operator+=(const Prose& next) {
    marked_.append(empty() || next.empty() ? "" : " ").append(next.marked_);
    return *this;
}

Prose code(std::string_view text) {
    return Prose::fromMarked(codeFence + printable(text) + codeFence);
}

} // namespace tfloupe
