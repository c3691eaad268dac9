#pragma once

#include "core/value/path.h"
#include "core/value/prose.h"

#include <array>
#include <optional>

namespace tfloupe {

enum class RiskKind : std::uint8_t { Access, Exposure, Protection, DataLoss, Outage };

/// A reviewer must look at `Medium` and `High`. `Low` is for information.
enum class Severity : std::uint8_t { Low, Medium, High };

/// As in JSON output, rule files and searches, in the order of the enums.
inline constexpr std::array<std::string_view, 5> riskKindNames{"access", "exposure", "protection", "data_loss",
                                                               "outage"};
inline constexpr std::array<std::string_view, 3> severityNames{"low", "medium", "high"};

std::string_view nameOf(RiskKind kind);
std::string_view nameOf(Severity severity);
/// "access widened".
std::string_view titleOf(RiskKind kind);
std::optional<Severity> severityNamed(std::string_view name);

/// One way in which a change can hurt. It holds no secret.
struct Risk {
    std::string rule;
    RiskKind kind = RiskKind::Access;
    /// Some changes hurt in two ways.
    std::optional<RiskKind> secondKind;
    Severity severity = Severity::Low;
    /// Leads to a row of the entry's diff. Empty if it concerns the whole.
    Path path;
    /// The `Row::id` of the very row, which the path does not give for an element that is removed.
    std::string row;
    /// "opens port 5432 to 0.0.0.0/0; it was 10.0.0.0/16"
    Prose summary;
    /// The input does not show the value, so the rule could not be applied.
    bool isUnchecked = false;
    /// It lies in being created or destroyed, and not in the value at `path`.
    bool isOfExistence = false;
    bool isWaived = false;
    /// Why the team added, changed or waived the rule.
    std::string reason;

    bool stands() const { return !isWaived && !isUnchecked; }
    /// "protection removed, data lost"
    std::string kindsTitle() const;
    /// `other` is its place, lies above it, or lies within it.
    bool touches(PathView other) const;
    /// The summary, after the attribute's name if it would make no sense alone.
    Prose sentence() const;
    bool needsReview() const { return stands() && severity != Severity::Low; }
};

/// A change to a policy, a grant or a firewall rule, as one line. It holds no secret.
struct Meaning {
    Path path;
    std::string row;
    /// More is allowed than before.
    bool widens = false;
    Prose line;
    /// The resource is nothing but this rule or grant, so its other rows can be folded.
    bool standsForAll = false;
};

/// All that the rules say of one entry.
struct Assessment {
    /// The most severe first.
    std::vector<Risk> risks;
    std::vector<Meaning> meanings;

    /// Null unless some risk needs review.
    const Risk* worst() const { return !risks.empty() && risks.front().needsReview() ? &risks.front() : nullptr; }
    /// The worst risk that needs review and touches `path`. Null if there is none.
    const Risk* touching(PathView path) const;
    /// Those that no risk repeats.
    std::vector<const Meaning*> otherMeanings() const;
    /// No filter or fold may take it out of sight: some risk stands, or could not be ruled out.
    bool mustBeSeen() const;
    bool mustBeSeen(PathView path) const;
    /// Empty unless these ignores, or `all`, would take a risk out of the plan.
    Prose warningAboutIgnoring(std::span<const Path> ignores, bool all) const;
};

} // namespace tfloupe
