#include "core/risk/rule_syntax.h"

#include "core/embedded/yaml.h"
#include "core/risk/patterns.h"
#include "core/value/text.h"

#include <algorithm>

namespace tfloupe::risk {

std::string scalarOf(const Value& node, std::string_view key) {
    if (node[key].isContainer())
        throw RuleProblem{fmt::format("`{}` takes one value", key)};
    return std::string(trimmed(node[key].text()));
}

std::size_t choiceOf(const std::string& word, std::string_view key, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, word);
    if (found == names.end())
        throw RuleProblem{fmt::format("`{}` takes one of {}", key, joined(Words(names.begin(), names.end()), ", "))};
    return found - names.begin();
}

std::size_t choiceOf(const Value& node, std::string_view key, std::span<const std::string_view> names) {
    return choiceOf(scalarOf(node, key), key, names);
}

void requireKeys(const Value& node, std::initializer_list<const char*> keys) {
    if (!node.isObject())
        throw RuleProblem{"keys and values are expected"};
    for (const char* key : keys)
        if (node[key].isBlank() || (node[key].isString() && trimmed(node[key].text()).empty()))
            throw RuleProblem{fmt::format("`{}` is missing", key)};
}

void allowKeys(const Value& node, std::string_view keys) {
    for (const auto& [name, member] : node.members())
        if (!contains(keys, ' ' + name + ' '))
            throw RuleProblem{
                fmt::format("`{}` means nothing here. The keys are: {}", elided(name, 40), trimmed(keys))};
}

std::span<const Value> itemsOf(const Value& node, std::string_view key) {
    if (!node[key].isUnset() && !node[key].isArray())
        throw RuleProblem{fmt::format("`{}` is a list: begin each item with a dash", key)};
    return node[key].elements();
}

Value ruleDocument(std::string_view text) {
    const auto yaml = readYaml(text);
    if (!yaml)
        throw RuleProblem{fmt::format("line {}: {}. A word that begins with * or {{ needs quotes",
                                      yaml.error().line + 1, yaml.error().problem)};
    if (!yaml->isPlain || yaml->documents.size() != 1)
        throw RuleProblem{"it must be one YAML document, with no tag and no key twice"};
    return yaml->documents.front();
}

} // namespace tfloupe::risk
