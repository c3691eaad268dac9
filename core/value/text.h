#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tfloupe {

/// Every style spells out control, invisible and bidirectional characters.
enum class Escaping {
    Line,  ///< Nothing more.
    Block, ///< Newlines and tabs stay.
    Json,  ///< Also `"` and `\`.
    Hcl,   ///< Also `"`, `\`, `${` and `%{`.
};

/// Bytes that are not UTF-8 become U+FFFD.
std::string escaped(std::string_view text, Escaping style);

/// Users' text as it may stand in a label or a terminal.
inline std::string printable(std::string_view text) {
    return escaped(text, Escaping::Line);
}

std::string quoteHcl(std::string_view text);
/// One word for a POSIX shell.
std::string quoteShell(std::string_view text);

/// May stand after a dot in HCL.
bool isIdentifier(std::string_view text);

std::string_view trimmed(std::string_view text);
std::string asciiLower(std::string_view text);
/// At most `bytes` bytes and an ellipsis, cut between characters.
std::string elided(std::string_view text, std::size_t bytes);
/// Without the newlines. A final newline does not begin another line.
std::vector<std::string_view> splitLines(std::string_view text);

/// "1 key", "2 keys".
std::string counted(std::size_t count, std::string_view noun);
std::string joined(std::span<const std::string> parts, std::string_view separator);

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

// Objects, since an algorithm that is given a function calls it through a pointer for every byte.
inline constexpr auto isAsciiDigit = [](char c) { return c >= '0' && c <= '9'; };
inline constexpr auto isAsciiLetter = [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; };
inline constexpr auto isAscii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
/// Without a branch: in an id, letters and digits follow no pattern that a processor could guess.
inline constexpr auto isAsciiLetterOrDigit = [](char c) { return int{isAsciiLetter(c)} + int{isAsciiDigit(c)} != 0; };

/// A half-open range of bytes.
struct TextRange {
    std::size_t begin = 0;
    std::size_t end = 0;

    std::size_t size() const { return end - begin; }
    std::string_view of(std::string_view text) const { return text.substr(begin, size()); }
    friend auto operator<=>(const TextRange&, const TextRange&) = default;
};

} // namespace tfloupe
