#pragma once

#include <fmt/format.h>

#include <concepts>
#include <span>
#include <string>
#include <vector>

namespace tfloupe {

/// Sentences for people, with some words set as code. Any string put in is escaped and stays text, so each
/// renderer (window, terminal, Markdown, HTML) can trust the spans.
class Prose {
public:
    struct Span {
        std::string text;
        bool isCode = false;
    };

    Prose() = default;
    Prose(std::string_view text); // NOLINT(google-explicit-constructor)
    Prose(const char* text) : Prose(std::string_view(text)) {}
    Prose(const std::string& text) : Prose(std::string_view(text)) {}

    /// `Prose::format("{} forces it.", code(name))`
    template <class... Arguments>
    static Prose format(std::string_view pattern, const Arguments&... arguments) {
        return fromMarked(fmt::format(fmt::runtime(pattern), marked(arguments)...));
    }
    /// "a, b and c"; past `most` items, "a, b and 7 more".
    static Prose list(std::span<const Prose> items, std::size_t most = 4);

    bool empty() const { return marked_.empty(); }
    std::string plain() const;
    std::vector<Span> spans() const;

    /// Adds a sentence, with a space before it if one is needed.
    Prose& operator+=(const Prose& next);
    friend bool operator==(const Prose&, const Prose&) = default;
    friend Prose code(std::string_view text);

private:
    static Prose fromMarked(std::string marked);
    static std::string marked(const Prose& prose) { return prose.marked_; }
    static std::string marked(std::integral auto number) { return std::to_string(number); }

    std::string marked_;
};

Prose code(std::string_view text);

} // namespace tfloupe
