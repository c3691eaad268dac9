#include "core/value/text.h"

#include <QList>
#include <QString>
#include <fmt/format.h>

#include <algorithm>

namespace tfloupe {
namespace {

bool isInvisible(char32_t code) {
    const QChar::Category category = QChar::category(code);
    // The joiner holds emoji and Indic letters together, and reorders nothing.
    const bool joiner = code == 0x200d;
    return category == QChar::Other_Control || (category == QChar::Other_Format && !joiner) ||
           category == QChar::Separator_Line || category == QChar::Separator_Paragraph;
}

void appendUnicodeEscape(std::string& out, char32_t code, Escaping style) {
    if (code <= 0xffff)
        out += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
    else if (style == Escaping::Json)
        out += fmt::format("\\u{:04x}\\u{:04x}", static_cast<unsigned>(QChar::highSurrogate(code)),
                           static_cast<unsigned>(QChar::lowSurrogate(code)));
    else
        out += fmt::format("\\U{:08x}", static_cast<unsigned>(code));
}

void appendBeyondAscii(std::string& out, std::string_view run, Escaping style) {
    for (const char32_t code : QString::fromUtf8(run.data(), std::ssize(run)).toUcs4()) {
        if (isInvisible(code))
            appendUnicodeEscape(out, code, style);
        else
            out += QString::fromUcs4(&code, 1).toStdString();
    }
}

} // namespace

std::string escaped(std::string_view text, Escaping style) {
    const bool quoted = style == Escaping::Json || style == Escaping::Hcl;
    std::string out;
    out.reserve(text.size() + 2);
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (!isAscii(c)) {
            // The byte before the run goes with it: Qt drops a byte-order mark that comes first.
            const std::size_t end = std::find_if(text.begin() + at, text.end(), isAscii) - text.begin();
            std::string run;
            appendBeyondAscii(run, " " + std::string(text.substr(at, end - at)), style);
            out.append(run, 1);
            at = end - 1;
        } else if (c == '\n' || c == '\t') {
            out += style == Escaping::Block ? std::string_view(&c, 1) : c == '\n' ? "\\n" : "\\t";
        } else if (c == '\r') {
            out += "\\r";
        } else if (c < ' ' || c == '\x7f') {
            appendUnicodeEscape(out, c, style);
        } else {
            if (quoted && (c == '"' || c == '\\'))
                out += '\\';
            else if (style == Escaping::Hcl && (c == '$' || c == '%') && text.substr(at + 1).starts_with('{'))
                out += c;
            out += c;
        }
    }
    return out;
}

std::string quoteHcl(std::string_view text) {
    return '"' + escaped(text, Escaping::Hcl) + '"';
}

std::string quoteShell(std::string_view text) {
    const auto harmless = [](char c) { return isAsciiLetter(c) || isAsciiDigit(c) || contains("_-./=:,+@", {&c, 1}); };
    if (!text.empty() && std::ranges::all_of(text, harmless))
        return std::string(text);
    std::string out = "'";
    for (const char c : text)
        out += c == '\'' ? "'\\''" : std::string_view(&c, 1);
    return out + "'";
}

bool isIdentifier(std::string_view text) {
    const auto starts = [](char32_t c) { return c == '_' || QChar::isLetter(c); };
    const auto continues = [&](char32_t c) { return starts(c) || c == '-' || QChar::isDigit(c) || QChar::isMark(c); };
    const auto fits = [&](const auto& codes) { return starts(codes.front()) && std::ranges::all_of(codes, continues); };
    if (text.empty() || text.starts_with("\xef\xbb\xbf"))
        return false;
    return std::ranges::all_of(text, isAscii) ? fits(text)
                                              : fits(QString::fromUtf8(text.data(), std::ssize(text)).toUcs4());
}

std::string_view trimmed(std::string_view text) {
    const auto isSpace = [](char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; };
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    return text;
}

std::string asciiLower(std::string_view text) {
    std::string out(text);
    for (char& c : out)
        c = static_cast<char>(c | (c >= 'A' && c <= 'Z' ? 0x20 : 0));
    return out;
}

std::string elided(std::string_view text, std::size_t bytes) {
    if (text.size() <= bytes)
        return std::string(text);
    while (bytes > 0 && (static_cast<unsigned char>(text[bytes]) & 0xc0) == 0x80)
        --bytes;
    return std::string(text.substr(0, bytes)) + "…";
}

std::vector<std::string_view> splitLines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        lines.push_back(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return lines;
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
    std::string out;
    for (const std::string& part : parts)
        out.append(&part == parts.data() ? "" : separator).append(part);
    return out;
}

} // namespace tfloupe
