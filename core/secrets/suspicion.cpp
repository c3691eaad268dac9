#include "core/secrets/suspicion.h"

#include "core/schema/knowledge.h"
#include "core/schema/type.h"

#include <algorithm>
#include <array>
#include <bitset>

namespace tfloupe {
namespace {

/// How a credential's name ends, in lower case and without separators. An `s` may follow.
constexpr std::string_view credentialEndings[] = {
    "password",      "passwd",           "passphrase",     "pwd",           "secret",       "token",
    "credential",    "apikey",           "appkey",         "accesskey",     "secretkey",    "privatekey",
    "accountkey",    "sharedkey",        "licensekey",     "masterkey",     "signingkey",   "clientkey",
    "encryptionkey", "authkey",          "applicationkey", "secretstring",  "secretvalue",  "authorization",
    "kubeconfig",    "connectionstring", "dbpass",         "secretkeybase", "passwordhash", "subscriptionkey"};

/// These count only as words of their own: `admin_pass`, but not `bypass`.
constexpr std::string_view credentialWords[] = {"pass", "pw", "psk", "creds"};

/// These name many things, so the value must look the part too.
constexpr std::string_view keyWords[] = {"key", "pat", "sas", "auth", "salt"};
constexpr std::string_view harmlessKeyParts[] = {"public", "publishable", "kms",  "partition",  "sort",  "hash",
                                                 "range",  "object",      "s3",   "tag",        "cache", "routing",
                                                 "route",  "condition",   "host", "idempotency"};

/// Tokens that only tell requests apart, and secrets that are only named.
constexpr std::string_view harmlessEndings[] = {"creationtoken", "idempotencytoken", "nexttoken",      "pagetoken",
                                                "httptoken",     "pullsecret",       "existingsecret", "maxtoken"};

/// These say how the credential is written or which of several it is, not that it is something else.
constexpr std::string_view qualifierEndings[] = {"pem",        "base64",  "b64",     "raw",       "hex",       "data",
                                                 "openssh",    "pkcs8",   "json",    "plain",     "plaintext", "prod",
                                                 "production", "staging", "dev",     "test",      "ro",        "rw",
                                                 "old",        "new",     "primary", "secondary", "admin",     "root"};

constexpr std::span<const std::string_view> allEndings[] = {credentialEndings, credentialWords, qualifierEndings};

/// Settings that stand under names such as `authorization`.
constexpr std::string_view settingWords[] = {"true", "false",    "null",     "none",    "yes",
                                             "no",   "required", "optional", "enabled", "disabled"};

bool isCapital(char c) {
    return c >= 'A' && c <= 'Z';
}

bool endsWithAny(std::string_view text, std::span<const std::string_view> endings) {
    return !text.empty() && std::ranges::any_of(endings, [&](std::string_view ending) {
        return ending.back() == text.back() && text.ends_with(ending);
    });
}

bool beginsWord(std::string_view name, std::size_t at) {
    return at == 0 || !isAsciiLetterOrDigit(name[at - 1]) || (isCapital(name[at]) && !isCapital(name[at - 1]));
}

bool endsWithCredentialWord(std::string_view name, std::string_view squeezed) {
    return std::ranges::any_of(credentialWords, [&](std::string_view word) {
        return squeezed.ends_with(word) && beginsWord(name, name.size() - word.size());
    });
}

/// Most names and values are ruled out by their last three letters.
bool mayEndCredentialName(std::string_view name) {
    const auto slot = [](std::string_view text) {
        const std::size_t size = text.size();
        return ((size > 2 ? text[size - 3] & 31 : 0) * 32 + (text[size - 2] & 31)) * 32 + (text[size - 1] & 31);
    };
    static const auto endings = [&] {
        std::bitset<std::size_t{32} * 32 * 32> known;
        for (const auto list : allEndings)
            for (const std::string_view ending : list)
                for (char before = 0; before < 32; ++before)
                    known.set(slot(before + std::string(ending))).set(slot(std::string(ending) + 's'));
        return known;
    }();
    if (name.size() > 1 && endings[slot(name)])
        return true;
    // As in `password_2`.
    constexpr std::size_t longestNumbering = 3;
    std::size_t end = name.size();
    while (end > 0 && name.size() - end < longestNumbering && !isAsciiLetter(name[end - 1]))
        --end;
    return end > 1 && endings[slot(name.substr(0, end))];
}

/// The endings' letters, read backwards as a tree. `description` leaves it at the letter where it parts from
/// `authorization`.
class EndingTree {
public:
    EndingTree() {
        for (const auto list : allEndings)
            for (const std::string_view ending : list) {
                add(ending);
                add(std::string(ending) + 's');
            }
    }

    bool hasEndOf(std::string_view name) const {
        std::size_t node = 0;
        for (auto c = name.rbegin(); c != name.rend() && !nodes_[node].isEnding; ++c)
            if (isAsciiLetter(*c) && (node = nodes_[node].before[*c & 31]) == 0)
                return false;
        return nodes_[node].isEnding;
    }

private:
    struct Node {
        std::array<std::uint16_t, 32> before{};
        bool isEnding = false;
    };

    void add(std::string_view ending) {
        std::size_t node = 0;
        for (auto c = ending.rbegin(); c != ending.rend(); ++c) {
            if (!isAsciiLetter(*c))
                continue;
            if (nodes_[node].before[*c & 31] == 0) {
                nodes_[node].before[*c & 31] = static_cast<std::uint16_t>(nodes_.size());
                nodes_.emplace_back();
            }
            node = nodes_[node].before[*c & 31];
        }
        nodes_[node].isEnding = true;
    }

    std::vector<Node> nodes_{1};
};

bool isReferenceToSecret(std::string_view text) {
    return text.starts_with("{{") || text.starts_with("${") || text.starts_with("$(") ||
           commonNames().qualifiedNameStarts.hasStartOf(text) || commonNames().secretReferenceStarts.hasStartOf(text);
}

} // namespace

bool isCredentialName(std::string_view name) {
    if (name.ends_with(writeOnlySuffix))
        return true;
    static const EndingTree endings;
    if (!mayEndCredentialName(name) || !endings.hasEndOf(name))
        return false;
    constexpr std::size_t tailBytes = 40;
    std::array<char, tailBytes> letters{};
    std::size_t count = 0;
    for (const char c : name.substr(name.size() - std::min(name.size(), tailBytes))) {
        letters[count] = static_cast<char>(c | 0x20);
        count += isAsciiLetterOrDigit(c) ? 1 : 0;
    }
    std::string_view squeezed(letters.data(), count);
    if (endsWithCredentialWord(name, squeezed))
        return true;
    for (const std::string_view ending : qualifierEndings)
        if (!squeezed.empty() && ending.back() == squeezed.back() && squeezed.ends_with(ending))
            squeezed.remove_suffix(ending.size());
    while (!squeezed.empty() && isAsciiDigit(squeezed.back()))
        squeezed.remove_suffix(1);
    if (squeezed.ends_with('s') && !squeezed.ends_with("ss"))
        squeezed.remove_suffix(1);
    return endsWithAny(squeezed, credentialEndings) && !endsWithAny(squeezed, harmlessEndings);
}

bool mayNameKey(std::string_view name) {
    if (name.size() < 3 || std::ranges::none_of(keyWords, [&](std::string_view word) {
            return word.back() == (name.back() | 0x20) && word[word.size() - 2] == (name[name.size() - 2] | 0x20);
        }))
        return false;
    const std::string word = asciiLower(name);
    const auto endsWithWord = [&](std::string_view ending) {
        return word.ends_with(ending) &&
               (word.size() == ending.size() ? ending != "key" : beginsWord(name, name.size() - ending.size()));
    };
    const auto mentions = [&](std::string_view part) { return contains(word, part); };
    return std::ranges::any_of(keyWords, endsWithWord) && std::ranges::none_of(harmlessKeyParts, mentions);
}

bool isKeyUnderName(std::string_view name, std::string_view value) {
    return mayNameKey(name) && couldBeCredential(value) &&
           (isRandomToken(value) || (looksLikePassword(value) && !contains(value, ".")));
}

bool holdsKey(const Value& object, std::string_view name, const Value& member) {
    if (!member.isString())
        return false;
    const bool isListedKey = name == "value" && object["keyName"].isString();
    return isKeyUnderName(isListedKey       ? "listed_key"
                          : name == "value" ? std::string_view(object["name"].text())
                                            : name,
                          member.text());
}

bool isCredentialMember(const Value& object, std::string_view name) {
    if (name != "value" && name != "Value" && name != "ParameterValue")
        return isCredentialName(name);
    constexpr std::string_view labels[] = {"name", "Name", "key", "Key", "ParameterKey"};
    return std::ranges::any_of(labels, [&](std::string_view label) { return isCredentialName(object[label].text()); });
}

bool isCredentialMap(const Value& holder, std::string_view name, const Value& value) {
    if (name == "data" || name == "stringData")
        return value.isObject() && holder["kind"].text() == "Secret";
    return value.isObject() && (name.ends_with('s') || name.ends_with('S')) && isCredentialName(name);
}

bool followsCredentialOption(const Value& list, std::size_t index) {
    if (const std::string& first = list.at(0).text(); first.starts_with("-----BEGIN") && contains(first, "PRIVATE KEY"))
        return !list.at(index).text().starts_with("-----");
    const std::string& option = list.at(index - 1).text();
    return option.starts_with("--") && !contains(option, "=") && isCredentialName(option) &&
           !list.at(index).text().starts_with('-');
}

bool couldBeCredential(std::string_view text) {
    constexpr std::size_t longestSetting = 20;
    const std::string word = text.size() <= longestSetting ? asciiLower(text) : "";
    if (std::ranges::count(settingWords, word) > 0 || commonNames().authorisationModes.has(word))
        return false;
    return !isReferenceToSecret(text) && text.find_first_not_of('*') != text.npos;
}

bool couldBeCredential(const Value& value) {
    constexpr std::size_t shortestPin = 4;
    return value.isString() ? couldBeCredential(std::string_view(value.text()))
                            : value.isNumber() && value.text().size() >= shortestPin &&
                                  couldBeCredential(std::string_view(value.text()));
}

bool isApiMask(const Value& value) {
    const std::string& text = value.text();
    return value.isString() && ((text.size() >= 3 && text.find_first_not_of('*') == std::string::npos) ||
                                (text.size() >= 8 && text.find_first_not_of('-') == std::string::npos));
}

bool mentionsCredentials(std::string_view json) {
    // Only a string's end can be a name's, so look at what stands before each quote.
    constexpr std::size_t longestName = 40;
    for (std::size_t at = json.find('"', 1); at != json.npos; at = json.find('"', at + 1)) {
        const std::size_t end = json[at - 1] == '\\' ? at - 1 : at;
        if (end < 3 || !isAsciiLetterOrDigit(json[end - 1]))
            continue;

        const std::string_view tail = json.substr(0, end).substr(end - std::min(end, longestName));
        const auto isUnset = [&](std::string_view value) { return json.substr(at + 1).starts_with(value); };
        if (isCredentialName(tail) &&
            std::ranges::none_of(std::array{":null", ":\"\"", ":[]", ":false", ":true"}, isUnset))
            return true;
        if ((json[end - 1] | 0x20) == 'y' && json.substr(at + 1).starts_with(":\"") &&
            isKeyUnderName(tail.substr(tail.rfind('"') + 1), json.substr(at + 3, json.find('"', at + 3) - at - 3)))
            return true;
    }
    // The first search is the quicker by far, since quotes are everywhere.
    return contains(json, "***") && contains(json, "\"***");
}

} // namespace tfloupe
