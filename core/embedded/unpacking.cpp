#include "core/embedded/unpacking.h"

#include "core/embedded/yaml.h"
#include "core/value/json.h"
#include "core/value/limits.h"
#include "core/value/text.h"

#include <QByteArray>
#include <QStringDecoder>

#define ZLIB_CONST
#include <zlib.h>

namespace tfloupe {
namespace {

/// Shorter words are too often valid base64 by chance.
constexpr std::size_t shortestBase64 = 16;
/// Longer text is compared by line.
constexpr std::size_t longestYaml = limits::mebibyte;

std::optional<std::string> fromBase64(std::string_view text) {
    const auto inAlphabet = [](char c) {
        return isAsciiLetter(c) || isAsciiDigit(c) || c == '+' || c == '/' || c == '=' || c == '\n' || c == '\r';
    };
    if (text.size() < shortestBase64 || text.size() > limits::decodedBytes / 3 * 4 ||
        !std::ranges::all_of(text, inAlphabet))
        return std::nullopt;
    QByteArray encoded(text.data(), std::ssize(text));
    encoded.removeIf([](char c) { return c == '\n' || c == '\r'; });
    if (encoded.size() % 4 != 0)
        return std::nullopt;
    const auto decoded = QByteArray::fromBase64Encoding(encoded, QByteArray::AbortOnBase64DecodingErrors);
    return decoded ? std::optional(decoded.decoded.toStdString()) : std::nullopt;
}

bool isReadableText(std::string_view bytes) {
    const auto isBinary = [](char c) { return isAscii(c) && c < ' ' && c != '\n' && c != '\r' && c != '\t'; };
    if (std::ranges::any_of(bytes, isBinary))
        return false;
    QStringDecoder decoder(QStringDecoder::Utf8, QStringDecoder::Flag::Stateless);
    const QString text = decoder(QByteArrayView(bytes.data(), std::ssize(bytes)));
    return !text.isEmpty() && !decoder.hasError();
}

/// Almost any text is YAML of a kind, so go by how the first line that says something looks.
bool looksLikeYaml(std::string_view text) {
    if (text.size() > longestYaml || !contains(text, "\n") || text.starts_with("#!"))
        return false;
    for (const std::string_view padded : splitLines(text)) {
        const std::string_view line = trimmed(padded);
        if (line.empty() || line.starts_with('#') || line == "---")
            continue;
        const std::string_view word = line.substr(0, line.find(' '));
        return word == "-" || word.ends_with(':');
    }
    return false;
}

/// Readers disagree on whether these end a line, or are there at all.
bool hasDisputedCharacters(std::string_view text) {
    for (std::size_t at = text.find('\r'); at != text.npos; at = text.find('\r', at + 1))
        if (!text.substr(at).starts_with("\r\n"))
            return true;
    return std::ranges::any_of(std::array{"\xc2\x85", "\xe2\x80\xa8", "\xe2\x80\xa9", "\xef\xbb\xbf"},
                               [&](const char* character) { return contains(text, character); });
}

void unpackYaml(std::string_view text, Embedded& embedded) {
    if (!looksLikeYaml(text) || hasDisputedCharacters(text))
        return;
    tl::expected<YamlText, YamlError> yaml = readYaml(text);
    if (!yaml || !yaml->isPlain)
        return;
    const std::size_t written = yaml->documents.size();
    std::erase_if(yaml->documents, [](const Value& document) { return document.isNull(); });
    if (yaml->documents.empty() || !std::ranges::all_of(yaml->documents, &Value::isContainer))
        return;
    embedded.syntax = "YAML";
    // Two documents are not one list of two, and an empty document is one too.
    embedded.residue = fmt::format("{} {}\n{}", written > 1, written - yaml->documents.size(), yaml->residue);
    embedded.structure =
        yaml->documents.size() == 1 ? yaml->documents.front() : Value::array(std::move(yaml->documents));
}

std::size_t membersBelow(const Value& value) {
    std::size_t count = value.members().size();
    for (const Value& element : value.elements())
        count += membersBelow(element);
    for (const Value::Member& member : value.members())
        count += membersBelow(member.value);
    return count;
}

std::size_t membersWritten(std::string_view json) {
    std::size_t colons = 0;
    bool inString = false;
    for (std::size_t at = 0; at < json.size(); at += json[at] == '\\' ? 2 : 1) {
        inString ^= json[at] == '"';
        colons += !inString && json[at] == ':';
    }
    return colons;
}

void unpackJson(std::string_view text, Embedded& embedded) {
    embedded.structure = parseJson(text).value_or(Value());
    if (embedded.structure.isAbsent())
        return;
    embedded.syntax = "JSON";
    // Readers differ on which of two members with one name counts.
    if (membersWritten(text) != membersBelow(embedded.structure))
        embedded.residue = text;
}

} // namespace

std::optional<std::string> fromGzip(std::string_view packed) {
    constexpr int gzipOnly = MAX_WBITS + 16;
    // Text packs to a fifth or so. Without a bound on the ratio, many small strings would add up to gigabytes.
    constexpr std::size_t greatestRatio = 200;
    const std::size_t most = std::min(limits::decodedBytes, greatestRatio * packed.size());
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                    .avail_in = static_cast<uInt>(packed.size())};
    if (!isGzip(packed) || inflateInit2(&stream, gzipOnly) != Z_OK)
        return std::nullopt;
    std::string text;
    int status = Z_OK;
    while (status == Z_OK && text.size() <= most) {
        std::array<char, 16384> chunk{};
        stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
        stream.avail_out = chunk.size();
        status = inflate(&stream, Z_NO_FLUSH);
        text.append(chunk.data(), chunk.size() - stream.avail_out);
    }
    inflateEnd(&stream);
    return status == Z_STREAM_END && text.size() <= most ? std::optional(text) : std::nullopt;
}

Embedded unpackString(std::string_view text) {
    Embedded embedded;
    if (std::optional<std::string> bytes = fromBase64(text)) {
        std::optional<std::string> inflated = fromGzip(*bytes);
        if (isReadableText(inflated ? *inflated : *bytes)) {
            embedded.wrapping = inflated ? "base64 gzip" : "base64";
            embedded.unpacked = std::move(inflated ? *inflated : *bytes);
        }
    }
    const std::string_view content = embedded.text(text);
    if (const std::string_view bare = trimmed(content); bare.starts_with('{') || bare.starts_with('['))
        unpackJson(content, embedded);
    else
        unpackYaml(content, embedded);
    return embedded;
}

} // namespace tfloupe
