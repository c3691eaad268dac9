#include "core/risk/risk.h"

#include <algorithm>

namespace tfloupe {

std::string_view nameOf(RiskKind kind) {
    return riskKindNames.at(static_cast<std::size_t>(kind));
}

std::string_view nameOf(Severity severity) {
    return severityNames.at(static_cast<std::size_t>(severity));
}

std::string_view titleOf(RiskKind kind) {
    constexpr std::array<std::string_view, 5> titles{"access widened", "exposure opened", "protection removed",
                                                     "data lost", "outage"};
    return titles.at(static_cast<std::size_t>(kind));
}

std::optional<Severity> severityNamed(std::string_view name) {
    const auto* found = std::ranges::find(severityNames, name);
    return found == severityNames.end() ? std::nullopt
                                        : std::optional(static_cast<Severity>(found - severityNames.begin()));
}

std::string Risk::kindsTitle() const {
    return std::string(titleOf(kind)) + (secondKind ? ", " + std::string(titleOf(*secondKind)) : "");
}

bool Risk::touches(PathView other) const {
    return !path.empty() && (isWithin(path, other) || isWithin(other, path));
}

Prose Risk::sentence() const {
    return isUnchecked && !path.empty() ? Prose::format("{} {}", code(toString(path)), summary) : summary;
}

const Risk* Assessment::touching(PathView path) const {
    for (const Risk& risk : risks)
        if (risk.needsReview() && risk.touches(path))
            return &risk;
    return nullptr;
}

std::vector<const Meaning*> Assessment::otherMeanings() const {
    std::vector<const Meaning*> others;
    for (const Meaning& meaning : meanings)
        if (std::ranges::find(risks, meaning.line, &Risk::summary) == risks.end())
            others.push_back(&meaning);
    return others;
}

bool Assessment::mustBeSeen() const {
    return !std::ranges::all_of(risks, &Risk::isWaived);
}

bool Assessment::mustBeSeen(PathView path) const {
    return std::ranges::any_of(risks, [&](const Risk& risk) { return !risk.isWaived && risk.touches(path); });
}

Prose Assessment::warningAboutIgnoring(std::span<const Path> ignores, bool all) const {
    for (const Risk& risk : risks) {
        const bool isHidden = (all && (!risk.isOfExistence || !risk.path.empty())) ||
                              std::ranges::any_of(ignores, [&](const Path& path) { return risk.touches(path); });
        if (!risk.needsReview() || !isHidden)
            continue;
        if (risk.isOfExistence)
            return Prose::format("Ignoring this would hide a {} risk: the resource {}. The new value would not be "
                                 "applied, and the risk returns when the entry is taken out.",
                                 nameOf(risk.severity), risk.summary);
        return Prose::format("Ignoring this would hide a {} risk: {}. It would stay in the configuration, unseen, "
                             "and take effect when the resource is next created. Take it out of the source instead.",
                             nameOf(risk.severity), risk.summary);
    }
    return {};
}

} // namespace tfloupe
