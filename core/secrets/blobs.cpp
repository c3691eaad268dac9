#include "core/secrets/blobs.h"

#include "core/embedded/unpacking.h"

#include <QByteArray>

#include <algorithm>

namespace tfloupe {
namespace {

constexpr std::size_t shortestBlob = 24;
constexpr int deepestBlob = 3;

constexpr auto isBase64Digit = [](char c) { return isAsciiLetterOrDigit(c) || c == '+' || c == '/'; };

/// Of the base64 that begins at `begin`, which goes on over lines that end with a whole group of four.
std::size_t endOfBlob(std::string_view text, std::size_t begin) {
    constexpr std::size_t narrowestWrap = 16;
    constexpr std::size_t narrowestUnevenWrap = 60;
    for (std::size_t line = begin;;) {
        const std::size_t end = std::find_if_not(text.begin() + line, text.end(), isBase64Digit) - text.begin();
        if (end - line < ((end - line) % 4 == 0 ? narrowestWrap : narrowestUnevenWrap) || end == text.size() ||
            (text[end] != '\n' && text[end] != '\r'))
            return end;
        line = text.find_first_not_of(" \t\r\n", end);
        if (line == text.npos || !isBase64Digit(text[line]))
            return end;
    }
}

bool blobHoldsSecret(std::string_view blob, int depth, const HoldsSecret& holdsSecret) {
    std::string bytes = QByteArray::fromBase64(QByteArray(blob.data(), std::ssize(blob))).toStdString();
    if (isGzip(bytes)) {
        const std::optional<std::string> inflated = depth < 2 ? fromGzip(bytes) : std::nullopt;
        return !inflated || holdsSecret(*inflated, depth + 2);
    }
    // PowerShell takes its commands as UTF-16.
    std::erase(bytes, '\0');
    const auto isText = [](char c) { return (isAscii(c) && c >= ' ') || c == '\n' || c == '\r' || c == '\t'; };
    const bool mayBeText = std::ranges::count_if(bytes, isText) > std::ssize(bytes) * 2 / 3;
    return mayBeText && depth < deepestBlob && holdsSecret(bytes, depth + 1);
}

} // namespace

void findSecretBlobs(std::string_view text, int depth, const HoldsSecret& holdsSecret, std::vector<TextRange>& ranges) {
    for (std::size_t at = 0; at + shortestBlob <= text.size(); ++at) {
        const TextRange blob{at, endOfBlob(text, at)};
        if (blob.size() >= shortestBlob && blobHoldsSecret(blob.of(text), depth, holdsSecret))
            ranges.push_back(blob);
        at = blob.end;
    }
}

} // namespace tfloupe
