#include "core/advice/upgrades.h"

#include "core/diff/equality.h"
#include "core/embedded/unpacking.h"
#include "core/schema/catalogue_build.h"
#include "core/schema/fixes.h"
#include "core/schema/provider_name.h"
#include "core/secrets/suspicion.h"

#include <QRegularExpression>

#include <algorithm>

namespace tfloupe::lifecycle {
namespace {

/// The same for values that differ only in the order of lists, in case, in blanks, or in how a document is laid out.
std::string roughSpelling(const Value& value, bool keepsOrder) {
    if (const Value document = value.isString() ? unpackString(value.text()).structure : Value();
        document.isContainer())
        return roughSpelling(document, keepsOrder);
    std::vector<std::string> parts;
    for (const Value& element : value.elements())
        parts.push_back(roughSpelling(element, keepsOrder));
    if (!keepsOrder)
        std::ranges::sort(parts);
    for (const auto& [name, member] : value.members())
        if (!isZero(member))
            parts.push_back(fmt::format("{}=({})", name, roughSpelling(member, keepsOrder)));
    std::string text = asciiLower(value.text());
    std::erase_if(text, [](char c) { return contains(" \t\r\n", {&c, 1}); });
    if (contains(text, ".") && value.text().find_first_not_of("0123456789.") == std::string::npos &&
        std::ranges::count(text, '.') == 1)
        text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.') || text.ends_with('/'))
        text.pop_back();
    return text + joined(parts, ",");
}

/// A name and the link or ARN that ends in it.
bool abbreviates(const Value& name, const Value& link) {
    return name.isString() && (link.text().ends_with('/' + name.text()) || link.text().ends_with(':' + name.text()));
}

/// A value that was edited into another shows none of them.
bool showsSymptom(const Place& fixed, const Place& changed, Symptom symptom) {
    const auto isOnlyRespelled = [&](bool keepsOrder) {
        return !fixed.planned.containsUnknown() &&
               roughSpelling(fixed.prior, keepsOrder) == roughSpelling(fixed.planned, keepsOrder);
    };
    switch (symptom) {
    case Symptom::Order:
        return isOnlyRespelled(false) && !isOnlyRespelled(true);
    case Symptom::Spelling:
        return isOnlyRespelled(false) || abbreviates(changed.prior, changed.planned) ||
               abbreviates(changed.planned, changed.prior);
    case Symptom::Unset:
        return isOnlyRespelled(true) || isApiMask(fixed.prior) ||
               (!fixed.planned.containsUnknown() && (fixed.prior.isBlank() || fixed.planned.isBlank())) ||
               (!fixed.planned.isContainer() && fixed.written.isSet(false) == Answer::No);
    case Symptom::Unstated:
        break;
    }
    return showsSymptom(fixed, changed, Symptom::Spelling) || showsSymptom(fixed, changed, Symptom::Unset);
}

std::string sourceOfProvider(const ProviderFacts& provider) {
    return provider.source.empty() ? "hashicorp/" + provider.name : provider.source;
}

/// From the lock file, or from what `terraform version` or `init` printed in a pasted text. Empty if neither says.
std::string versionInUse(const Situation& situation, const ProviderFacts& provider) {
    const std::string own = providerSource(situation.entry().provider);
    if (const auto& source = situation.unit().source(); source && !source->rootDirectory().empty())
        for (const auto& [locked, version] :
             lockedVersions(readSourceText(source->rootDirectory() + "/.terraform.lock.hcl").value_or("")))
            if (locked == (contains(own, "/") ? own : sourceOfProvider(provider)))
                return version;
    const auto& printed = situation.unit().document().providerVersions;
    const auto found = printed.find(provider.name);
    return found == printed.end() ? std::string() : found->second;
}

/// Whether the configuration's version constraints leave only versions before `release`, or only the others.
Answer constraintsExclude(const Situation& situation, const ProviderFacts& provider, const std::string& release) {
    static const QRegularExpression constraint(R"((?:^|,)\s*(~>|[<>]=?|=)?\s*((\d+(?:\.\d+)??)(\.\d+)?)\s*(?=,|$))");
    for (const ConfiguredBlock& block : situation.unit().document().configuration().providers()) {
        if (block.providerName() != provider.name)
            continue;
        for (const QRegularExpressionMatch& match :
             constraint.globalMatch(QString::fromStdString(block.versionConstraint()))) {
            const QString sign = match.captured(1);
            const std::string bound = match.captured(2).toStdString();
            const bool isBefore = isOlderVersion(bound, release);
            if (!isBefore && !sign.startsWith('<'))
                return Answer::No;
            // `~>` lets only the last number grow.
            if (sign == "~>"  ? !release.starts_with(match.captured(3).toStdString() + '.') && match.hasCaptured(4)
                : sign == "<" ? !isOlderVersion(release, bound)
                              : isBefore && !sign.startsWith('>'))
                return Answer::Yes;
        }
    }
    return Answer::Unsure;
}

} // namespace

Alternative providerUpgradeFor(const Situation& situation, const Divergence& divergence, PathView target) {
    const Entry& entry = situation.entry();
    const ProviderFacts& provider = providerFactsOf(entry.type);
    if (!entry.provider.empty() && !describesProvider(sourceOfProvider(provider), providerSource(entry.provider)))
        return {};
    std::optional<ProviderFix> fix;
    if (divergence.origin == Decider::Gap && touchesCause(situation, divergence.path))
        fix = fixOfUnknownForcing(entry.type);
    const bool isUnknownCause = fix.has_value();
    // A new object leaves much unset that an existing one has.
    if (entry.action != Action::Replace || touchesCause(situation, divergence.path))
        for (const ProviderFix& each : fixesOfAttribute(entry.type, target))
            if (!fix && showsSymptom(situation.at(target.first(each.depth)), situation.at(target), each.symptom))
                fix = each;
    if (!fix)
        return {};
    const std::string used = versionInUse(situation, provider);
    const Answer isOlder = used.empty()                         ? constraintsExclude(situation, provider, fix->version)
                           : isOlderVersion(used, fix->version) ? Answer::Yes
                                                                : Answer::No;
    // Such a replacement is itself the sign of an older version.
    if (isOlder == Answer::No || (isOlder == Answer::Unsure && !isUnknownCause))
        return {};
    Prose text = Prose::format(isUnknownCause ? "Release {} of the {} provider fixed this kind of replacement."
                                              : "Release {} of the {} provider fixed such a change to this attribute, "
                                                "which came back after every apply.",
                               fix->version, provider.name);
    return {text += !used.empty()            ? Prose::format("You have {}: upgrade.", used)
                    : isOlder == Answer::Yes ? Prose("Your version constraint keeps you below it: raise that.")
                                             : Prose("If yours is older, upgrade.")};
}

} // namespace tfloupe::lifecycle
