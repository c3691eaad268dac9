#include "core/secrets/secrets.h"

#include "core/embedded/unpacking.h"
#include "core/secrets/blobs.h"
#include "core/secrets/essence.h"
#include "core/secrets/matcher.h"
#include "core/secrets/suspicion.h"

#include <QString>

#include <algorithm>

namespace tfloupe {
namespace {

using Match = SecretTexts::Match;

/// A shorter secret is no evidence in the middle of a word.
constexpr std::size_t shortestPart = 6;
/// A secret that is one plain word or number no longer than this may well be ordinary text elsewhere.
constexpr std::size_t longestPlainWord = 12;
/// With this many letters and digits in a row alike, a text is a copy whatever stands between them.
constexpr std::size_t shortestEssence = 12;
/// The same for a secret whose digits, capitals and small letters are well mixed.
constexpr std::size_t shortestMixedEssence = 7;
constexpr std::size_t longestRespelled = 16384;
constexpr int deepestSecretDocument = 3;

bool isPlainWord(std::string_view text) {
    return text.size() <= longestPlainWord &&
           (std::ranges::all_of(text, isAsciiLetter) || std::ranges::all_of(text, isAsciiDigit));
}

/// Between digits, capitals and small letters.
std::size_t changesOfKind(std::string_view text) {
    const auto kindOf = [](char c) { return isAsciiDigit(c) ? 1 : isAsciiLetter(c) ? 2 + (c >= 'a') : 0; };
    std::size_t changes = 0;
    for (std::size_t i = 1; i < text.size(); ++i)
        changes += kindOf(text[i]) != 0 && kindOf(text[i - 1]) != 0 && kindOf(text[i]) != kindOf(text[i - 1]);
    return changes;
}

/// A number and its digits as a string are one secret.
std::size_t secretHash(const Value& value) {
    return value.isContainer() ? value.hash() : std::hash<std::string>{}(value.text());
}

std::size_t keyedHash(std::string_view key, const Value& value) {
    return combineHashes(std::hash<std::string_view>{}(key), secretHash(value));
}

std::vector<TextRange> mergedRanges(std::vector<TextRange> ranges) {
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

} // namespace

class Secrets::Store {
public:
    /// A mark on a collection says that something in it is secret, not that every port and word in it is.
    /// Returns whether the value says enough for an equal one to be its copy.
    bool add(const Value& value, bool isWhole, int depth) {
        if (!value.isContainer())
            return addScalar(value, isWhole, depth);
        bool isDistinctive = false;
        for (const Value& element : value.elements())
            isDistinctive |= add(element, false, depth);
        for (const auto& [name, member] : value.members()) {
            isDistinctive |= add(member, isCredentialMember(value, name), depth);
            if (looksGenerated(name) || (looksLikePassword(name) && !isCredentialName(name)))
                isDistinctive |= addScalar(Value::string(name), true, depth);
        }
        if (isDistinctive)
            wholeValues.insert(secretHash(value));
        return isDistinctive;
    }

    std::vector<TextRange> find(std::string_view text, int depth) const {
        std::vector<TextRange> ranges = suspectedRanges(text);
        texts.find(text, ranges);
        const std::optional<Unescaped> plain = unescaped(text);
        const std::string_view content = plain ? plain->text : text;
        const std::size_t first = ranges.size();
        if (plain)
            texts.find(content, ranges);
        findByEssence(content, ranges);
        const auto holdsSecret = [this](std::string_view inner, int layers) { return !find(inner, layers).empty(); };
        findSecretBlobs(content, depth, holdsSecret, ranges);
        for (std::size_t i = first; plain && i < ranges.size(); ++i)
            ranges[i] = {plain->places[ranges[i].begin], plain->places[ranges[i].end]};
        return ranges;
    }

    std::unordered_set<std::size_t> wholeValues;
    std::unordered_set<std::size_t> keyedValues;
    std::unordered_set<std::string> plainValues;
    std::unordered_set<std::string> entries;
    SecretTexts texts;

private:
    void findByEssence(std::string_view text, std::vector<TextRange>& ranges) const {
        if (essences_.isEmpty() || text.size() < shortestMixedEssence)
            return;
        std::vector<TextRange> found;
        essences_.find(essenceOf(text), found);
        if (found.empty())
            return;
        std::vector<std::size_t> places;
        essenceOf(text, &places);
        for (const TextRange& range : found)
            ranges.push_back({places[range.begin], places[range.end - 1] + 1});
    }

    void addEssence(std::string_view secret) {
        const std::optional<Unescaped> plain = unescaped(secret);
        const std::string essence = essenceOf(plain ? plain->text : secret);
        if (essence.size() >= shortestEssence ||
            (essence.size() >= shortestMixedEssence && changesOfKind(secret) >= 3 &&
             std::ranges::any_of(essence, isAsciiDigit)))
            essences_.add(essence, Match::Anywhere);
    }

    bool addScalar(const Value& value, bool isWhole, int depth) {
        constexpr std::size_t longestPort = 5;
        const std::string& text = value.text();
        const bool isSmallNumber = text.size() <= longestPort && std::ranges::all_of(text, isAsciiDigit);
        if (isCommonplace(text) || (!isWhole && isSmallNumber) || plainValues.contains(text))
            return false;
        const bool isNew = wholeValues.insert(secretHash(value)).second;
        const bool isShort = text.size() < shortestPart;
        if (isPlainWord(text) && (isShort || !isWhole)) {
            texts.add(text, Match::Quoted);
        } else if (isNew || isPlainWord(text)) {
            const std::string_view bare = trimmed(text);
            if (!isCommonplace(bare))
                texts.add(bare, bare.size() < shortestPart || isPlainWord(bare) ? Match::Word : Match::Anywhere);
            if (!isPlainWord(bare))
                addEssence(bare);
            addSpellings(text);
            if (depth < deepestSecretDocument)
                addContent(text, depth + 1);
        }
        return true;
    }

    void addSpelling(const std::string& spelling, const std::string& secret) {
        if (spelling.size() >= shortestPart && spelling != secret)
            texts.add(spelling, Match::Anywhere);
    }

    void addSpellings(const std::string& secret) {
        if (secret.size() > longestRespelled)
            return;
        const QByteArray bytes = QByteArray::fromStdString(secret);
        // A text is searched with its escapes undone too, which leaves only these.
        const std::optional<Unescaped> plain = unescaped(secret);
        if (plain || secret.find_first_of(" \\{") != secret.npos)
            for (const std::string& spelling : {plain ? plain->text : secret, escaped(secret, Escaping::Hcl),
                                                QByteArray(bytes).replace(' ', '+').toStdString()})
                addSpelling(spelling, secret);
        addSpelling(bytes.toBase64().toStdString(), secret);
        addSpelling(bytes.toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals).toStdString(),
                    secret);
        // Base64 spells the same bytes in three ways, depending on what precedes them.
        for (qsizetype skipped = 0; skipped < 3; ++skipped)
            addSpelling(bytes.mid(skipped, (bytes.size() - skipped) / 3 * 3).toBase64().toStdString(), secret);
    }

    /// What a secret string holds may be used on its own: its decoding, a password in it, a line of a key.
    void addContent(const std::string& secret, int depth) {
        const Embedded embedded = unpackString(secret);
        if (!embedded.wrapping.empty()) {
            add(Value::string(embedded.unpacked), true, depth);
            return;
        }
        if (addCredentialsIn(embedded.structure, depth) && embedded.structure.isContainer())
            wholeValues.insert(secretHash(embedded.structure));
        for (const TextRange& range : suspectedRanges(secret))
            if (range.size() < secret.size())
                add(Value::string(std::string(range.of(secret))), false, depth);
        if (isRandomToken(trimmed(secret)))
            addFragments(trimmed(secret));
        else if (contains(trimmed(secret), "\n"))
            addLines(secret, embedded.structure.isContainer() || secret.starts_with('#') || secret.starts_with('<') ||
                                 contains(secret, "\n#!"));
    }

    /// A token is cut up to fit a line, a DNS record or a label.
    void addFragments(std::string_view token) {
        constexpr std::size_t length = 8;
        constexpr std::size_t longestToken = 1024;
        for (std::size_t at = 0; at < token.size() && token.size() <= longestToken; at += length) {
            const std::string_view fragment = token.substr(std::min(at, token.size() - length), length);
            // Not a vendor's mark, or a word that the rest was added to.
            if (changesOfKind(fragment) >= 3)
                texts.add(fragment, Match::Fragment);
        }
    }

    /// Lines are taken apart to be written one by one. Most of a script's or a document's stand elsewhere in clear.
    void addLines(std::string_view secret, bool isDocument) {
        for (const std::string_view padded : splitLines(secret)) {
            const std::string_view line = trimmed(padded);
            if (!isDocument && line.size() >= shortestEssence && !line.starts_with("---") && !isCommonplace(line))
                texts.add(line, Match::Anywhere);
            for (std::size_t at = 0, end = 0; at < line.size(); at = end + 1) {
                end = std::min(line.find_first_of(" \t:;,=@&<>\"'", at), line.size());
                if (const std::string_view word = line.substr(at, end - at);
                    looksGenerated(word) || (!isDocument && looksLikePassword(word)))
                    texts.add(word, Match::Anywhere);
            }
        }
    }

    /// One secret marks a whole document, most of which is names and settings that stand elsewhere in clear.
    bool addCredentialsIn(const Value& document, int depth) {
        bool found = looksGenerated(document.text()) && add(document, true, depth);
        for (const Value& element : document.elements())
            found |= addCredentialsIn(element, depth);
        for (const auto& [name, member] : document.members())
            found |= isCredentialMember(document, name) && couldBeCredential(member) ? add(member, true, depth)
                                                                                     : addCredentialsIn(member, depth);
        return found;
    }

    SecretTexts essences_;
};

Secrets::Secrets() : store_(std::make_unique<Store>()) {}
Secrets::Secrets(Secrets&&) noexcept = default;
Secrets& Secrets::operator=(Secrets&&) noexcept = default;
Secrets::~Secrets() = default;

void Secrets::add(const Value& value) {
    store_->add(value, true, 0);
}

void Secrets::addKeysOf(const Value& map) {
    for (const auto& [key, value] : map.members())
        if (!isCredentialName(key))
            store_->keyedValues.insert(keyedHash(key, value));
}

void Secrets::addPlain(const Value& value) {
    store_->plainValues.insert(value.text());
}

bool Secrets::isPlain(const Value& value) const {
    return store_->plainValues.contains(value.text()) && !isCopy(value);
}

bool Secrets::isSecretKey(const std::string& key, const Value& value) const {
    if (!store_->keyedValues.empty() && store_->keyedValues.contains(keyedHash(key, value)))
        return true;
    return !std::ranges::all_of(key, isAsciiLetter) && store_->wholeValues.contains(std::hash<std::string>{}(key));
}

void Secrets::addPassage(std::string_view passage, std::vector<TextRange> parts) {
    if (!parts.empty())
        store_->texts.add(passage, Match::Word, std::move(parts));
}

void Secrets::addEntry(std::string address) {
    store_->entries.insert(std::move(address));
}

bool Secrets::isCopy(const Value& value) const {
    return !store_->wholeValues.empty() && store_->wholeValues.contains(secretHash(value));
}

bool Secrets::hasEntry(const std::string& address) const {
    return store_->entries.contains(address);
}

std::vector<TextRange> Secrets::find(std::string_view text) const {
    return mergedRanges(store_->find(text, 0));
}

std::string Secrets::redact(std::string_view text) const {
    return withRangesHidden(text, find(text));
}

} // namespace tfloupe
