#include "core/report/markdown.h"

#include "core/value/text.h"

namespace tfloupe::markdown {
namespace {

/// More backticks than stand together in `content`.
std::string fenceFor(std::string_view content, std::size_t shortest) {
    std::size_t run = 0;
    for (const char c : content) {
        run = c == '`' ? run + 1 : 0;
        shortest = std::max(shortest, run + 1);
    }
    return std::string(shortest, '`');
}

/// GitHub finds mentions, issues, emoji and addresses after backslashes are gone. A word joiner stops that.
bool startsAutolink(std::string_view line, std::size_t at) {
    const bool goesOn = at + 1 < line.size() && line[at + 1] != ' ';
    return goesOn && (contains("@#:", line.substr(at, 1)) || (line[at] == 'w' && line.substr(at).starts_with("ww.")));
}

} // namespace

std::string text(std::string_view line) {
    std::string out;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const char c = line[at];
        const bool inWord =
            at > 0 && at + 1 < line.size() && isAsciiLetter(line[at - 1]) && isAsciiLetter(line[at + 1]);
        if (c == '<' || c == '>' || c == '&')
            out += c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;";
        else if (contains("\\`*[]|~$#", line.substr(at, 1)) || (c == '_' && !inWord))
            out.append({'\\', c});
        else
            out += c;
        if (startsAutolink(line, at))
            out += "&#8288;";
    }
    return out;
}

std::string codeSpan(std::string_view line) {
    const std::string fence = fenceFor(line, 1);
    return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 || line.empty() ? " " : "", line);
}

std::string prose(const Prose& prose) {
    std::string out;
    for (const Prose::Span& span : prose.spans())
        out += span.isCode ? codeSpan(span.text) : text(span.text);
    return out;
}

std::string codeBlock(std::string_view lines, std::string_view language) {
    return fmt::format("{0}{1}\n{2}{0}\n", fenceFor(lines, 3), language, lines);
}

} // namespace tfloupe::markdown
