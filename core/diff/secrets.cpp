#include "core/diff/secrets.h"

#include "core/diff/embedded.h"
#include "core/diff/suspicion.h"
#include "core/value/json.h"

#include <QByteArray>

#include <cstring>

namespace tfloupe {
namespace {

/// A shorter secret is no evidence when it equals another value.
constexpr std::size_t shortestCopy = 4;
/// A shorter secret is no evidence inside other text.
constexpr std::size_t shortestPart = 6;
constexpr std::size_t shortestSecretLine = 16;
constexpr std::size_t longestRespelled = 16384;
constexpr int startBits = 20;

std::uint64_t partAt(std::string_view text, std::size_t at) {
    std::uint64_t part = 0;
    std::memcpy(&part, text.data() + at, shortestPart);
    return part;
}

std::size_t startSlot(std::uint64_t start) {
    return (start * 0x9e3779b97f4a7c15ULL) >> (64 - startBits);
}

std::size_t outlineOf(std::string_view text) {
    return combineHashes(combineHashes(partAt(text, 0), text.size()), partAt(text, text.size() - shortestPart));
}

bool isCommonplace(std::string_view text) {
    return text.size() < shortestCopy || text == "true" || text == "false" || text == "null" || text == "none" ||
           text.find_first_not_of('*') == text.npos;
}

/// A collection says enough for an equal one to be its copy.
bool isDistinctive(const Value& value) {
    if (!value.isContainer())
        return !isCommonplace(value.text());
    return std::ranges::any_of(value.elements(), isDistinctive) ||
           std::ranges::any_of(value.members(), isDistinctive, &Value::Member::value);
}

/// A number and its digits as a string are one secret.
std::size_t secretHash(const Value& value) {
    return value.isContainer() ? value.hash() : std::hash<std::string>{}(value.text());
}

/// As Go, and so `jsonencode`, writes it.
std::string escapedLikeGo(std::string_view text) {
    std::string out;
    for (const char c : escaped(text, Escaping::Json))
        out += c == '<' ? "\\u003c" : c == '>' ? "\\u003e" : c == '&' ? "\\u0026" : std::string_view(&c, 1);
    return out;
}

} // namespace

void Secrets::add(const Value& value) {
    if (!isDistinctive(value) || !wholeValues_.insert(secretHash(value)).second)
        return;
    for (const Value& element : value.elements())
        add(element);
    for (const Value::Member& member : value.members())
        add(member.value);
    if (!value.isContainer())
        addSpellings(value.text());
}

void Secrets::addSpellings(const std::string& secret) {
    addText(trimmed(secret));
    if (secret.size() < shortestPart || secret.size() > longestRespelled)
        return;
    const QByteArray bytes = QByteArray::fromStdString(secret);
    const QByteArray percentEncoded = bytes.toPercentEncoding();
    if (percentEncoded != bytes) {
        addText(percentEncoded.toStdString());
        addText(QByteArray(percentEncoded).replace("%20", "+").toStdString());
        addText(escaped(secret, Escaping::Json));
        addText(escaped(secret, Escaping::Hcl));
        addText(escapedLikeGo(secret));
        addText(escapedLikeGo(escapedLikeGo(secret)));
    }
    // Base64 spells the same bytes in three ways, depending on what precedes them.
    addText(bytes.toBase64().toStdString());
    for (qsizetype skipped = 0; skipped < 3; ++skipped)
        addText(bytes.mid(skipped, (bytes.size() - skipped) / 3 * 3).toBase64().toStdString());
    if (const Embedded embedded = unpackString(secret); !embedded.wrapping.empty())
        add(Value::string(embedded.unpacked));
    // A key of many lines gets indented when it is put in a template.
    if (contains(secret, "\n"))
        for (const std::string_view line : splitLines(secret))
            if (const auto bare = trimmed(line); bare.size() >= shortestSecretLine && !contains(bare, " "))
                addText(bare);
}

void Secrets::addText(std::string_view text) {
    if (text.size() < shortestPart || texts_.contains(text))
        return;
    texts_.insert(storage_.emplace_back(text));
    outlines_.insert(outlineOf(text));
    mayStart_.resize(std::size_t{1} << startBits);
    mayStart_[startSlot(partAt(text, 0))] = true;
    std::vector<std::size_t>& lengths = lengthsByStart_[partAt(text, 0)];
    const auto slot = std::ranges::lower_bound(lengths, text.size(), std::greater{});
    if (slot == lengths.end() || *slot != text.size())
        lengths.insert(slot, text.size());
}

bool Secrets::isCopy(const Value& value) const {
    return !wholeValues_.empty() && wholeValues_.contains(secretHash(value));
}

void Secrets::findKnown(std::string_view text, std::vector<TextRange>& ranges) const {
    std::size_t covered = 0;
    for (std::size_t at = 0; !texts_.empty() && at + shortestPart <= text.size(); ++at) {
        const std::uint64_t start = partAt(text, at);
        const auto lengths = mayStart_[startSlot(start)] ? lengthsByStart_.find(start) : lengthsByStart_.end();
        if (lengths == lengthsByStart_.end())
            continue;
        for (const std::size_t length : lengths->second) {
            const std::string_view part = text.substr(at, length);
            if (part.size() == length && at + length > covered && outlines_.contains(outlineOf(part)) &&
                texts_.contains(part)) {
                covered = at + length;
                ranges.push_back({at, covered});
            }
        }
    }
}

std::vector<TextRange> Secrets::find(std::string_view text) const {
    std::vector<TextRange> ranges = suspectedRanges(text);
    findKnown(text, ranges);
    std::ranges::sort(ranges);
    std::vector<TextRange> merged;
    for (const TextRange& range : ranges) {
        if (!merged.empty() && range.begin <= merged.back().end)
            merged.back().end = std::max(merged.back().end, range.end);
        else if (range.size() > 0)
            merged.push_back(range);
    }
    return merged;
}

std::string Secrets::redact(std::string_view text) const {
    std::vector<TextRange> ranges = find(text);
    std::string out = withRangesHidden(text, ranges);
    // A secret too short to look for everywhere is still known when it fills a pair of quotes.
    for (std::size_t open = out.find('"'); open != out.npos; open = out.find('"', open + 1)) {
        const std::size_t length = std::string_view(out).substr(open + 1, shortestPart).find('"');
        if (length != out.npos && isCopy(Value::string(out.substr(open + 1, length))))
            out.replace(open + 1, length, hiddenText);
    }
    return out;
}

std::string withRangesHidden(std::string_view text, std::span<const TextRange> ranges) {
    std::string out;
    std::size_t done = 0;
    for (const TextRange& range : ranges) {
        out += text.substr(done, range.begin - done);
        bool lineHidden = false;
        for (const char c : range.of(text)) {
            if (c == '\n')
                out += c;
            else if (!lineHidden)
                out += hiddenText;
            lineHidden = c != '\n';
        }
        done = range.end;
    }
    return out.append(text.substr(done));
}

} // namespace tfloupe
