#include "core/diagnosis/facts.h"

#include "core/schema/built_in.h"
#include "core/value/text.h"

#include <algorithm>

namespace tfloupe {

const Value& perpetualFacts() {
    static const Value facts = builtInJson("perpetual.json");
    return facts;
}

std::vector<std::string> wordsOfName(std::string_view name) {
    std::vector<std::string> words(1);
    char last = 0;
    for (const char c : name) {
        const bool isPart = isAsciiLetter(c) || isAsciiDigit(c);
        if (!isPart || (c >= 'A' && c <= 'Z' && last >= 'a' && last <= 'z'))
            words.emplace_back();
        if (isPart)
            words.back() += asciiLower({&c, 1});
        last = c;
    }
    return words;
}

bool hasListedWord(std::string_view name, std::string_view listName) {
    const std::span<const Value> listed = perpetualFacts()[listName].elements();
    const std::string words = '_' + joined(wordsOfName(name), "_") + '_';
    return std::ranges::any_of(listed, [&](const Value& word) { return contains(words, '_' + word.text() + '_'); });
}

void collectTexts(const Value& value, std::unordered_set<std::string_view>& texts) {
    if ((value.isString() && !value.isBlank()) || (value.isNumber() && value.text() != "0"))
        texts.insert(value.text());
    for (const Value& element : value.elements())
        collectTexts(element, texts);
    for (const Value::Member& member : value.members())
        collectTexts(member.value, texts);
}

std::string inlineAttributeOf(const Value& fact, const Value& values) {
    for (const Value& name : fact["in"].elements())
        if (values["type"] == name || values[name.text()].isTrue())
            return name.text();
    return fact["in"].at(0).text();
}

const Value& keeperOf(const std::string& function) {
    static const Value providers = builtInJson("providers.json")["providers"];
    for (const Value::Member& provider : providers.members())
        if (provider.value["keeps"][function].isObject())
            return provider.value["keeps"][function];
    static const Value none;
    return none;
}

} // namespace tfloupe
