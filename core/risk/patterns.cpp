#include "core/risk/patterns.h"

#include "core/value/text.h"

#include <algorithm>

namespace tfloupe::risk {
namespace {

inline bool isCapital(char c) {
    return c >= 'A' && c <= 'Z';
}

inline char lowered(char c) {
    return isCapital(c) ? static_cast<char>(c - 'A' + 'a') : c;
}

/// Most patterns fail here, and those that begin with a star would be slow to.
inline bool mayEndAlike(std::string_view pattern, std::string_view text) {
    for (; !pattern.empty() && isAsciiLetter(pattern.back()); pattern.remove_suffix(1), text.remove_suffix(1))
        if (text.empty() || lowered(pattern.back()) != lowered(text.back()))
            return false;
    return true;
}

inline bool endsWord(char c) {
    return c == '_' || c == '.' || c == '/';
}

std::size_t endOfWord(std::string_view name, std::size_t begin) {
    return std::find_if(name.begin() + begin, name.end(), endsWord) - name.begin();
}

} // namespace

bool globMatches(std::string_view pattern, std::string_view text) {
    if (!mayEndAlike(pattern, text))
        return false;
    std::size_t at = 0;
    std::size_t afterStar = pattern.npos;
    std::size_t resumeAt = 0;
    for (std::size_t read = 0; read < text.size();) {
        if (at < pattern.size() && pattern[at] == '*') {
            afterStar = ++at;
            resumeAt = read;
        } else if (at < pattern.size() && (lowered(pattern[at]) == lowered(text[read]) ||
                                           pattern[at] == (text[read] == '*' ? literalStar : '?'))) {
            ++at;
            ++read;
        } else if (afterStar == pattern.npos) {
            return false;
        } else {
            at = afterStar;
            read = ++resumeAt;
        }
    }
    return pattern.find_first_not_of('*', at) == pattern.npos;
}

bool globsOverlap(std::string_view left, std::string_view right) {
    if (!contains(left, "*") || !contains(right, "*"))
        return globMatches(left, right) || globMatches(right, left);
    const std::size_t head = std::min(left.find('*'), right.find('*'));
    const std::size_t tail = std::min(left.size() - left.rfind('*'), right.size() - right.rfind('*')) - 1;
    return globMatches(left.substr(0, head), right.substr(0, head)) &&
           globMatches(left.substr(left.size() - tail), right.substr(right.size() - tail));
}

bool matchesAny(const Words& patterns, std::string_view text) {
    for (const std::string& pattern : patterns)
        if (mayEndAlike(pattern, text) && globMatches(pattern, text))
            return true;
    return false;
}

Words withBracesExpanded(std::string_view pattern) {
    constexpr std::size_t mostWords = 1000;
    Words words{""};
    while (true) {
        const std::size_t open = pattern.find('{');
        const std::size_t close = pattern.find('}', open);
        for (std::string& word : words)
            word += pattern.substr(0, close == pattern.npos ? close : open);
        if (close == pattern.npos)
            return words;
        Words longer;
        for (std::size_t begin = open + 1; begin <= close;) {
            const std::size_t end = std::min(pattern.find(',', begin), close);
            for (std::size_t i = 0; i < words.size() && longer.size() < mostWords; ++i)
                longer.push_back(words[i] + std::string(pattern.substr(begin, end - begin)));
            begin = end + 1;
        }
        words = std::move(longer);
        pattern.remove_prefix(close + 1);
    }
}

std::string snakeCase(std::string_view name) {
    std::string out;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const bool followsWord =
            i > 0 && !isCapital(name[i - 1]) && (isAsciiLetter(name[i - 1]) || isAsciiDigit(name[i - 1]));
        if (isCapital(name[i]) && followsWord)
            out += '_';
        out += name[i] == '-' ? '_' : lowered(name[i]);
    }
    return out;
}

bool attributeMatches(std::string_view pattern, std::string_view dotted) {
    if (!mayEndAlike(pattern, dotted))
        return false;
    const bool isRooted = pattern.starts_with('/');
    pattern.remove_prefix(isRooted ? 1 : 0);
    while (true) {
        const std::size_t patternDot = pattern.rfind('.');
        const std::size_t dot = dotted.rfind('.');
        if (!globMatches(pattern.substr(patternDot + 1), dotted.substr(dot + 1)))
            return false;
        if (patternDot == pattern.npos || dot == dotted.npos)
            return patternDot == pattern.npos && (!isRooted || dot == dotted.npos);
        pattern = pattern.substr(0, patternDot);
        dotted = dotted.substr(0, dot);
    }
}

std::string inWords(std::string_view name) {
    std::string words(name);
    std::ranges::replace_if(words, endsWord, '_');
    return words;
}

TellingName tellingName(std::string_view type, std::string_view dotted, const Words& emptyWords) {
    for (std::size_t end = dotted.size(); end > 0;) {
        const std::size_t dot = dotted.rfind('.', end - 1);
        const std::size_t begin = dot == dotted.npos ? 0 : dot + 1;
        for (std::size_t word = begin; word < end; word = endOfWord(dotted, word) + 1)
            if (!matchesAny(emptyWords, dotted.substr(word, endOfWord(dotted, word) - word)))
                return {inWords(dotted.substr(begin))};
        end = dot == dotted.npos ? 0 : dot;
    }
    return {inWords(type.substr(type.find('_') + 1)) + '_' + inWords(dotted), true};
}

std::size_t mentionsOf(const Words& topics, std::string_view name) {
    // Keys are the user's text, and no topic is longer.
    constexpr int mostWords = 5;
    const auto beginsAt = [&](const std::string& topic, std::size_t begin) {
        for (std::size_t i = 0; i < topic.size() && isAsciiLetter(topic[i]); ++i)
            if (begin + i == name.size() || lowered(topic[i]) != name[begin + i])
                return false;
        std::size_t end = begin;
        for (int words = 0; words < mostWords && end < name.size(); ++words) {
            end = endOfWord(name, end + (words > 0 ? 1 : 0));
            if (globMatches(topic, name.substr(begin, end - begin)))
                return true;
        }
        return false;
    };
    std::size_t mentions = 0;
    for (std::size_t begin = 0; !topics.empty() && begin < name.size(); begin = endOfWord(name, begin) + 1)
        mentions += std::ranges::any_of(topics, [&](const std::string& topic) { return beginsAt(topic, begin); });
    return mentions;
}

} // namespace tfloupe::risk
