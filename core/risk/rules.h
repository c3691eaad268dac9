#pragma once

#include "core/risk/patterns.h"
#include "core/risk/risk.h"

#include <map>
#include <mutex>
#include <unordered_map>

// The rules, from resources/risks and from a team's files. docs/risk-rules.md has their format.
namespace tfloupe {
namespace risk {

enum class RuleMethod : std::uint8_t {
    // Of one attribute, wherever its name matches.
    Guard,
    Hazard,
    Safeguard,
    Levels,
    Number,
    Gains,
    Loses,
    Emptied,
    Changes,
    Addresses,
    Policy,
    // Of a whole resource.
    Firewall,
    Permissions,
    Role,
    Destroyed,
    Created,
};

using Lists = std::map<std::string, Words, std::less<>>;

/// Empty if there is none of that name.
const Words& listNamed(const Lists& lists, std::string_view name);

struct Rule {
    std::string id;
    RuleMethod compare = RuleMethod::Changes;
    RiskKind kind = RiskKind::Access;
    std::optional<RiskKind> secondKind;
    /// Where the comparison weighs what it finds, the most that it may say.
    Severity severity = Severity::Medium;
    /// A team's: it stands for every alarm that needs review.
    std::optional<Severity> overriddenSeverity;
    /// "turns deletion protection off"
    std::string says;
    /// Only a team's rules and overrides have one.
    std::string reason;
    bool isTeams = false;
    /// It also judges what is created, where there is no value before.
    bool judgesNew = false;
    /// From the safest to the least safe.
    std::vector<Words> levels;
    /// By attribute: all of `when` must hold, and none of the others.
    Lists when;
    Lists unless;
    /// The same, of the values before.
    Lists whenBefore;
    Lists unlessBefore;
    Lists denies;
    Lists outbound;
    /// Those of `settings` that every attribute of a plan is held against.
    Words attributes;
    Words topics;
    /// `types`, `attributes`, and what the comparison takes.
    Lists settings;

    const Words& operator[](std::string_view name) const { return listNamed(settings, name); }
    /// It goes by the values alone.
    bool isOfAnyAttribute() const { return attributes.size() == 1 && attributes.front() == "*"; }
    bool isOfWholeResource() const { return compare >= RuleMethod::Firewall; }
};

/// A rule that goes by an attribute's name.
struct NameMatch {
    const Rule* rule = nullptr;
    /// By one of its topics, and not by the name itself.
    bool isByTopic = false;
    /// The name says the opposite, as `disable_encryption` does.
    bool isNegated = false;
};

/// What the rules say of one attribute of one type.
struct Attribute {
    /// Its names from the top, without indices.
    std::string dotted;
    /// In the order of the rules.
    std::vector<NameMatch> fits;
    bool judgesNew = false;
    /// The rules go on into the JSON or YAML that it holds, or that some of its members hold.
    bool holdsDocuments = false;
    bool membersHoldDocuments = false;
    /// Its keys are the user's own.
    bool isFree = false;
    /// Filled by `RuleSet::attribute`.
    mutable std::unordered_map<std::string, std::unique_ptr<const Attribute>> members;
};

struct Waiver {
    Words rules;
    /// Either is empty where any will do.
    Words addresses;
    Words units;
    std::string reason;
    /// The last day on which it holds, as `2027-03-31`. Empty if it does not end.
    std::string until;
};

} // namespace risk

/// Immutable once loaded, and safe to use from any thread.
class RuleSet {
public:
    using Shared = std::shared_ptr<const RuleSet>;
    static constexpr int formatVersion = 1;

    static const Shared& builtIn();
    /// The built-in rules, with a team's files applied in order.
    static Result<Shared> withFiles(std::span<const std::string> paths);

    const std::vector<risk::Rule>& rules() const { return rules_; }
    const std::vector<risk::Waiver>& waivers() const { return waivers_; }
    const risk::Lists& lists() const { return lists_; }
    const risk::Words& list(std::string_view name) const { return risk::listNamed(lists_, name); }
    /// A sentence for each waiver that has run out.
    const std::vector<Prose>& notices() const { return notices_; }

    struct OfType {
        std::string name;
        /// The resource itself.
        risk::Attribute top;
        /// By position in `rules()`.
        std::vector<bool> applies;
        std::vector<const risk::Rule*> ofWholeResource;
        /// Some rule or list names the type, and does not merely apply to all.
        bool isNamed = false;
        /// It manages nothing outside the state.
        bool isInert = false;
    };
    const OfType& ofType(const std::string& type) const;
    const risk::Attribute& attribute(const OfType& type, const risk::Attribute& parent, const std::string& name) const;

private:
    friend class RuleReader;

    const std::vector<risk::NameMatch>& fitsOf(const std::string& type, const std::string& dotted) const;

    std::vector<risk::Rule> rules_;
    std::vector<risk::Waiver> waivers_;
    risk::Lists lists_;
    std::vector<Prose> notices_;

    mutable std::mutex memory_;
    mutable std::unordered_map<std::string, OfType> byType_;
    mutable std::unordered_map<std::string, std::vector<risk::NameMatch>> byAttribute_;
};

} // namespace tfloupe
