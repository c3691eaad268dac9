#include "core/risk/assessor.h"

#include "core/risk/access.h"
#include "core/risk/setting_walk.h"
#include "core/risk/settings.h"
#include "core/schema/knowledge.h"

#include <algorithm>

namespace tfloupe {
namespace risk {
namespace {

std::string_view eventOf(const Entry& entry) {
    return entry.action == Action::Delete ? "delete" : entry.createsFirst() ? "replace_create_first" : "replace";
}

void judgeExistence(const Subject& subject, const Surroundings& plan, const DiffTree& tree,
                    std::vector<Alarm>& alarms) {
    const Entry& entry = subject.entry;
    std::set<RiskKind> found;
    for (const Rule* rule : subject.ofType->ofWholeResource) {
        if (rule->compare == RuleMethod::Created && entry.action == Action::Create && !plan.counterpartOf(entry) &&
            FieldHolder{subject.after, subject.after}.admits(*rule))
            alarms.push_back({rule, rule->severity, {}, Prose::format("is created: {}", rule->says)});
        const Words& events = (*rule)["on"];
        if (rule->compare != RuleMethod::Destroyed || !entry.destroys() ||
            !(events.empty() || matchesAny(events, eventOf(entry))) ||
            !FieldHolder{subject.before, subject.before}.admits(*rule))
            continue;
        // A guard that comes back under another address, or goes with what it guards, is not missed.
        const bool isGuard = rule->kind <= RiskKind::Protection;
        if ((isGuard && (plan.counterpartOf(entry) || plan.goesWithItsOwner(subject))) ||
            (!rule->isTeams && !found.insert(rule->kind).second))
            continue;
        const std::vector<const Row*> causes = tree.causes();
        const Path path = causes.empty() ? Path() : causes.front()->attributePath();
        const Prose what =
            entry.action == Action::Replace
                ? (path.empty() ? "is replaced" : Prose::format("is replaced for {}", code(toString(path))))
            : !entry.deposed.empty() ? "is a deposed object, and is destroyed"
            : plan.counterpartOf(entry)
                ? Prose::format("is destroyed, and created again as {}", code(plan.counterpartOf(entry)->address))
                : "is destroyed";
        // A deposed object has its successor already.
        const bool isSuperseded = !entry.deposed.empty() && rule->kind != RiskKind::DataLoss;
        alarms.push_back(
            {rule, isSuperseded ? Severity::Low : rule->severity, path, Prose::format("{}: {}", what, rule->says)});
    }
}

bool changesMoreThanLabels(const Subject& subject, const DiffTree& tree) {
    return std::ranges::any_of(tree.root().children, [&](const Row& row) {
        return row.differs() && !providerFactsOf(subject.entry.type).tags.has(row.step.name);
    });
}

/// A rule or a grant that comes or goes as a whole, and of which its lines say all that matters.
bool isOneRule(const Subject& subject, const Assessment& assessment) {
    const auto isSaid = [&](const Risk& risk) {
        return std::ranges::count(assessment.meanings, risk.summary, &Meaning::line) > 0;
    };
    return subject.entry.action != Action::Update && !assessment.meanings.empty() &&
           std::ranges::all_of(assessment.meanings, [](const Meaning& meaning) { return meaning.path.size() == 1; }) &&
           matchesAny(subject.rules.list("single_rule_types"), subject.entry.type) &&
           std::ranges::all_of(assessment.risks, isSaid);
}

/// Turns alarms into what may be shown.
class Publisher {
public:
    Publisher(const Unit& unit, const Subject& subject, const DiffTree& tree)
        : unit_(unit), subject_(subject), tree_(tree) {}

    void add(const Alarm& alarm) {
        const Row& row = rowOf(alarm);
        const Path path = tree_.find(row.path()) == &row ? row.path() : row.parent->path();
        const bool isHidden = quotesSecret(alarm, row);
        if (alarm.isMeaning && !isHidden)
            assessment.meanings.push_back({path, row.id(), alarm.widens, alarm.summary});
        if (!alarm.rule || (alarm.isUnchecked && isLeftToProvider(alarm, row)))
            return;
        const Rule& rule = *alarm.rule;
        Risk risk{.rule = rule.id,
                  .kind = alarm.kind.value_or(rule.kind),
                  .secondKind = alarm.kind ? std::nullopt : rule.secondKind,
                  .severity = std::min(alarm.severity, rule.severity),
                  .path = path,
                  .row = row.id(),
                  .summary = alarm.summary,
                  .isUnchecked = alarm.isUnchecked,
                  .isOfExistence = rule.compare >= RuleMethod::Destroyed,
                  .reason = rule.reason};
        if (isHidden && !alarm.isUnchecked && !risk.isOfExistence)
            risk.summary = Prose::format("{}{}; the values are sensitive", rule.says,
                                         rule.compare == RuleMethod::Addresses ? " more addresses" : "");
        if (rule.overriddenSeverity && !alarm.isUnchecked)
            risk.severity = *rule.overriddenSeverity;
        waive(risk);
        const auto isSame = [&](const Risk& other) {
            return other.summary == risk.summary && (!risk.isUnchecked || other.path == risk.path);
        };
        if (std::ranges::none_of(std::span(assessment.risks).last(std::min<std::size_t>(assessment.risks.size(), 20)),
                                 isSame))
            assessment.risks.push_back(std::move(risk));
    }

    Assessment assessment;

private:
    const Row& rowOf(const Alarm& alarm) const {
        const Row* row = &tree_.root();
        for (const Step& step : alarm.path) {
            const auto next = std::ranges::find_if(row->children, [&](const Row& child) {
                const Side& side = alarm.isOfBefore ? child.before : child.after;
                return step.isIndex() ? child.step.isIndex() && side.exists() && side.index == step.index
                                      : child.step.samePlace(step);
            });
            if (next == row->children.end())
                break;
            row = &*next;
        }
        return *row;
    }

    /// What the provider computes is unknown whenever anything else changes, and is no value that anyone set.
    bool isLeftToProvider(const Alarm& alarm, const Row& row) const {
        const bool mayBeComputed = (row.type && row.type->computed) || (subject_.entry.action != Action::Update &&
                                                                        alarm.rule->compare < RuleMethod::Policy);
        return mayBeComputed && row.after.state == Side::State::Unknown &&
               unit_.document().configuration().resource(subject_.entry.address).arguments().at(row.path()).isMissing();
    }

    /// It was made from a value that the diff hides.
    bool quotesSecret(const Alarm& alarm, const Row& row) const {
        // Only what is quoted: our own words, such as "passwords: ", can look like the start of a secret.
        const auto isSecret = [&](const Prose::Span& span) {
            return span.isCode && !unit_.secrets().find(span.text).empty();
        };
        const Row* attribute = &row;
        while (alarm.quotesWhole && attribute->parent && attribute->parent->parent)
            attribute = attribute->parent;
        const bool isWholeRule =
            alarm.quotesWhole && std::ranges::any_of(subject_.ofType->ofWholeResource, [](const Rule* rule) {
                return rule->compare <= RuleMethod::Role;
            });
        return (isWholeRule ? tree_.root() : *attribute).holdsHidden ||
               std::ranges::any_of(alarm.summary.spans(), isSecret) ||
               std::ranges::any_of(alarm.quoted,
                                   [&](const Entry* entry) { return unit_.diff(*entry)->root().holdsHidden; });
    }

    void waive(Risk& risk) const {
        const auto names = [](const Words& patterns, const std::string& name) {
            return patterns.empty() || matchesAny(patterns, name);
        };
        for (const Waiver& waiver : subject_.rules.waivers()) {
            if (names(waiver.rules, risk.rule) && names(waiver.addresses, subject_.entry.address) &&
                names(waiver.units, unit_.document().name)) {
                risk.isWaived = true;
                risk.reason = waiver.reason + (waiver.until.empty() ? "" : " (until " + waiver.until + ')');
            }
        }
    }

    const Unit& unit_;
    const Subject& subject_;
    const DiffTree& tree_;
};

} // namespace
} // namespace risk

Assessor::Assessor(const Unit& unit, RuleSet::Shared rules)
    : unit_(unit), rules_(std::move(rules)), plan_(std::make_unique<risk::Surroundings>(unit.document(), *rules_)) {}

Assessor::~Assessor() = default;

bool Assessor::judges(const Entry& entry) const {
    const Document::Format format = unit_.document().format;
    return (format == Document::Format::PlanJson || format == Document::Format::PlanText) &&
           entry.section == Section::Resource && entry.mode == Mode::Managed && entry.action >= Action::Create &&
           entry.action != Action::Forget;
}

Assessment Assessor::assess(const Entry& entry, const Change& change, const DiffTree& tree) const {
    if (!judges(entry))
        return {};
    risk::Subject subject(*rules_, entry, change);
    std::vector<risk::Alarm> alarms;
    risk::judgeExistence(subject, *plan_, tree, alarms);
    // What comes back under another address is held against what it was, where it comes back.
    const Entry* other =
        entry.action == Action::Create || entry.action == Action::Delete ? plan_->counterpartOf(entry) : nullptr;
    if (other && entry.action == Action::Create)
        subject.before = risk::Subject(*rules_, *other, unit_.document().decode(*other)).before;
    const std::size_t own = alarms.size();
    if (subject.after.isObject())
        risk::compareSettings(subject, alarms);
    if (!(other && entry.action == Action::Delete) && entry.deposed.empty() &&
        risk::changesMoreThanLabels(subject, tree)) {
        risk::compareAccess(subject, *plan_, alarms);
        risk::compareFirewalls(subject, *plan_, alarms);
    }
    risk::Publisher publisher(unit_, subject, tree);
    for (std::size_t i = 0; i < alarms.size(); ++i) {
        if (other && i >= own)
            alarms[i].quoted.push_back(other);
        publisher.add(alarms[i]);
    }
    if (!change.problem.empty())
        publisher.assessment.risks.push_back({.summary = "has values that cannot be read", .isUnchecked = true});
    if (risk::isOneRule(subject, publisher.assessment))
        for (Meaning& meaning : publisher.assessment.meanings)
            meaning.standsForAll = true;
    std::ranges::stable_sort(publisher.assessment.risks, std::greater(),
                             [](const Risk& risk) { return std::pair(risk.stands(), risk.severity); });
    return std::move(publisher.assessment);
}

bool Assessor::knowsTypeOf(const Entry& entry) const {
    if (rules_->ofType(entry.type).isNamed)
        return true;
    const risk::Subject subject(*rules_, entry, unit_.document().decode(entry));
    return subject.ofType->isNamed || risk::hasKnownAttribute(subject);
}

bool Assessor::holdsData(const Entry& entry) const {
    return std::ranges::any_of(rules_->ofType(entry.type).ofWholeResource, [](const risk::Rule* rule) {
        return rule->compare == risk::RuleMethod::Destroyed && rule->kind == RiskKind::DataLoss;
    });
}

} // namespace tfloupe
