#include "core/diff/suspicion.h"

#include <algorithm>
#include <array>

namespace tfloupe {
namespace {

/// How a credential's name ends, in lower case and without separators.
constexpr std::array<std::string_view, 27> credentialEndings{
    "password",     "passwords",   "passwd",        "passphrase", "pwd",        "secret",          "token",
    "credential",   "credentials", "apikey",        "accesskey",  "secretkey",  "privatekey",      "accountkey",
    "sharedkey",    "licensekey",  "masterkey",     "signingkey", "clientkey",  "encryptionkey",   "authkey",
    "secretstring", "secretvalue", "authorization", "dbpass",     "kubeconfig", "connectionstring"};

/// These say how the credential is written, not that it is something else.
constexpr std::array<std::string_view, 8> encodingEndings{"wo",  "pem", "base64", "b64",
                                                          "raw", "hex", "data",   "openssh"};

bool isNameCharacter(char c) {
    return isAsciiLetter(c) || isAsciiDigit(c) || c == '_' || c == '-' || c == '.';
}

bool isReferenceToSecret(std::string_view text) {
    constexpr std::array<std::string_view, 8> starts{"arn:", "projects/", "/subscriptions/", "{{",
                                                     "${",   "$(",        "@Microsoft.",     "alias/"};
    return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

bool couldBeCredentialText(std::string_view text) {
    const bool isFlag = text == "true" || text == "false" || text == "null";
    return !text.empty() && !isFlag && !isReferenceToSecret(text) && text.find_first_not_of('*') != text.npos;
}

/// The value after the `=` or `:` at `sign`, if a credential's name stands before it.
TextRange assignedCredential(std::string_view text, std::size_t sign) {
    constexpr std::size_t longestName = 80;
    std::size_t nameEnd = sign;
    while (nameEnd > 0 && contains(" \t\"'\\", text.substr(nameEnd - 1, 1)))
        --nameEnd;
    std::size_t nameBegin = nameEnd;
    while (nameBegin > 0 && nameEnd - nameBegin < longestName && isNameCharacter(text[nameBegin - 1]))
        --nameBegin;
    // In `arn:…:secret:name` the colons only separate.
    const bool inColonList = text[sign] == ':' && nameBegin > 0 && text[nameBegin - 1] == ':';
    if (inColonList || !isCredentialName(text.substr(nameBegin, nameEnd - nameBegin)))
        return {};

    std::size_t begin = std::min(text.find_first_not_of(" \t\\", sign + 1), text.size());
    const bool quoted = begin < text.size() && (text[begin] == '"' || text[begin] == '\'');
    const std::string ends = quoted ? std::string{text[begin++], '\n'} : text[sign] == ':' ? "\r\n\"" : " \t\r\n;&\"";
    std::size_t end = begin;
    while (end < text.size() && ends.find(text[end]) == std::string::npos)
        end += quoted && text[end] == '\\' ? 2 : 1;
    const TextRange range{begin, std::min(end, text.size())};
    const std::string_view value = range.of(text);
    const bool isExpression = !quoted && (value.starts_with("var.") || value.starts_with("local.") ||
                                          value.find_first_of("$[{(<|") == 0 || value.starts_with('='));
    return couldBeCredentialText(value) && !isExpression ? range : TextRange{};
}

/// `scheme://user:password@host`, with `colon` after the scheme.
TextRange urlPassword(std::string_view text, std::size_t colon) {
    const std::size_t begin = colon + 3;
    const std::string_view authority = text.substr(begin, text.find_first_of("/ \n\"", begin) - begin);
    const std::size_t separator = authority.find(':');
    const std::size_t at = authority.rfind('@');
    if (at == authority.npos || separator >= at || authority[separator + 1] == '$')
        return {};
    return {begin + separator + 1, begin + at};
}

} // namespace

bool isCredentialName(std::string_view name) {
    constexpr std::size_t tailBytes = 40;
    std::array<char, tailBytes> letters{};
    std::size_t count = 0;
    for (const char c : name.substr(name.size() - std::min(name.size(), tailBytes)))
        if (isAsciiLetter(c) || isAsciiDigit(c))
            letters[count++] = static_cast<char>(c | 0x20);
    std::string_view squeezed(letters.data(), count);
    for (const std::string_view ending : encodingEndings)
        if (squeezed.ends_with(ending))
            squeezed.remove_suffix(ending.size());
    return std::ranges::any_of(credentialEndings, [&](std::string_view ending) { return squeezed.ends_with(ending); });
}

bool isCredentialMember(const Value& object, std::string_view name) {
    if (name != "value" && name != "Value")
        return isCredentialName(name);
    constexpr std::array<std::string_view, 4> labels{"name", "Name", "key", "Key"};
    return std::ranges::any_of(labels, [&](std::string_view label) { return isCredentialName(object[label].text()); });
}

bool couldBeCredential(const Value& value) {
    constexpr std::size_t shortestPin = 4;
    return value.isString() ? couldBeCredentialText(value.text())
                            : value.isNumber() && value.text().size() >= shortestPin;
}

bool isApiMask(const Value& value) {
    return value.isString() && value.text().size() >= 3 && value.text().find_first_not_of('*') == std::string::npos;
}

std::vector<TextRange> suspectedRanges(std::string_view text) {
    std::vector<TextRange> ranges;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != ':' && text[at] != '=')
            continue;
        const TextRange range =
            text.substr(at).starts_with("://") ? urlPassword(text, at) : assignedCredential(text, at);
        if (range.size() > 0) {
            ranges.push_back(range);
            at = range.end - 1;
        }
    }
    constexpr std::string_view keyLabel = "PRIVATE KEY-----";
    for (std::size_t at = text.find(keyLabel); at != text.npos;) {
        const std::size_t end = std::min(text.find("-----END", at), text.size());
        ranges.push_back({at + keyLabel.size(), std::max(end, at + keyLabel.size())});
        at = text.find(keyLabel, std::min(text.find(keyLabel, end), text.size()) + 1);
    }
    return ranges;
}

bool mentionsCredentials(std::string_view json) {
    // Only a string's end can be a name's, so look at what stands before each quote and equals sign that a value
    // follows.
    constexpr std::size_t longestName = 40;
    for (std::size_t at = json.find('"', 1); at != json.npos; at = json.find('"', at + 1)) {
        const std::size_t end = json[at - 1] == '\\' ? at - 1 : at;
        // The last letters of the endings above, which rules out most strings at a glance.
        constexpr std::string_view lastLetters = "dsetlygnom4wxah";
        if (end < 3 || !isAsciiLetter(json[end - 2]) ||
            lastLetters.find(static_cast<char>(json[end - 1] | 0x20)) == json.npos)
            continue;
        const std::string_view rest = json.substr(at + 1);
        const bool unset = rest.starts_with(":null") || rest.starts_with(":\"\"") || rest.starts_with(":[]");
        const std::size_t begin = end - std::min(end, longestName);
        if (!unset && isCredentialName(json.substr(begin, end - begin)))
            return true;
    }
    return contains(json, "\"***");
}

} // namespace tfloupe
