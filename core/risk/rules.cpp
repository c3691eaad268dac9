#include "core/risk/rules.h"

#include <algorithm>

namespace tfloupe {

const risk::Words& risk::listNamed(const Lists& lists, std::string_view name) {
    static const Words none;
    const auto found = lists.find(name);
    return found == lists.end() ? none : found->second;
}

const RuleSet::OfType& RuleSet::ofType(const std::string& type) const {
    const std::scoped_lock lock(memory_);
    const auto [place, isNew] = byType_.try_emplace(type);
    OfType& known = place->second;
    if (!isNew)
        return known;
    known.name = type;
    known.isInert = risk::matchesAny(list("inert_types"), type);
    known.isNamed = known.isInert || risk::matchesAny(list("harmless_types"), type);
    for (const risk::Rule& rule : rules_) {
        const bool isNamed = risk::matchesAny(rule["types"], type);
        const bool applies =
            (isNamed || (rule["types"].empty() && !known.isInert)) && !risk::matchesAny(rule["except_types"], type);
        known.applies.push_back(applies);
        known.isNamed |= applies && rule.isOfWholeResource();
        if (applies && rule.isOfWholeResource())
            known.ofWholeResource.push_back(&rule);
    }
    return known;
}

const std::vector<risk::NameMatch>& RuleSet::fitsOf(const std::string& type, const std::string& dotted) const {
    const risk::TellingName name = risk::tellingName(type, dotted, list("empty_words"));
    const auto [place, isNew] = byAttribute_.try_emplace(name.needsType ? type + ':' + dotted : dotted);
    if (!isNew)
        return place->second;
    const std::string whole = name.needsType ? name.words : risk::inWords(dotted);
    const auto names = [&](const std::string& pattern) { return risk::attributeMatches(pattern, dotted); };
    for (const risk::Rule& rule : rules_) {
        const bool isNamed = std::ranges::any_of(rule.attributes, names);
        const bool isByTopic = !isNamed && risk::mentionsOf(rule.topics, name.words) > 0;
        if ((!isNamed && !isByTopic) || std::ranges::any_of(rule["except_attributes"], names) ||
            ((isByTopic || rule.isOfAnyAttribute()) && risk::mentionsOf(rule["except_topics"], whole) > 0))
            continue;
        place->second.push_back(
            {&rule, isByTopic, isByTopic && risk::mentionsOf(rule["negations"], name.words) % 2 == 1});
    }
    return place->second;
}

const risk::Attribute& RuleSet::attribute(const OfType& type, const risk::Attribute& parent,
                                          const std::string& name) const {
    const std::scoped_lock lock(memory_);
    std::unique_ptr<const risk::Attribute>& known = parent.members[name];
    if (known)
        return *known;
    auto attribute = std::make_unique<risk::Attribute>();
    attribute->dotted = (parent.dotted.empty() ? "" : parent.dotted + '.') + risk::snakeCase(name);
    for (const risk::NameMatch& fit : fitsOf(type.name, attribute->dotted)) {
        if (!type.applies[fit.rule - rules_.data()])
            continue;
        attribute->fits.push_back(fit);
        attribute->judgesNew |= fit.rule->judgesNew;
    }
    const std::string place = type.name + ':' + attribute->dotted;
    for (const std::string_view pattern : list("document_attributes")) {
        attribute->holdsDocuments |= risk::globMatches(pattern, place);
        attribute->membersHoldDocuments |= risk::globMatches(pattern.substr(0, pattern.rfind('.')), place);
    }
    attribute->isFree = risk::matchesAny(list("free_attributes"), risk::snakeCase(name));
    known = std::move(attribute);
    return *known;
}

} // namespace tfloupe
