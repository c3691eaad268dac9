#include "core/risk/rule_syntax.h"
#include "core/risk/rules.h"
#include "core/schema/built_in.h"
#include "core/system/bytes.h"
#include "core/value/limits.h"
#include "core/value/text.h"

#include <QDate>
#include <QFile>

#include <algorithm>

namespace tfloupe {
namespace {

using risk::RuleMethod;
using risk::RuleProblem;
using risk::Words;

struct ComparisonSyntax {
    std::string_view name;
    /// Beyond those that every rule takes, each between spaces.
    std::string_view settings;
};

/// In the order of `RuleMethod`.
constexpr ComparisonSyntax comparisonSyntax[] = {
    {"guard", " unset negations "},
    {"hazard", " unset negations "},
    {"safeguard", " unset negations "},
    {"levels", " unset "},
    {"number", " unset endless ratio "},
    {"gains", " values except_values by "},
    {"loses", " values except_values by "},
    {"emptied", ""},
    {"changes", " values "},
    {"addresses", " empty_means "},
    {"policy", " holder only_denies "},
    {"firewall", " blocks holder sources first_source last_source peers targets ports from_port to_port protocol "
                 "ordinary_ports empty_means "},
    {"permissions", " blocks actions except_actions scope high medium "},
    {"role", " blocks who role scope high medium low ladder workloads definitions accounts "},
    {"destroyed", " on "},
    {"created", ""},
};

} // namespace

class RuleReader {
public:
    /// Reads `texts` together, so that a later one can add to a list that an earlier one uses.
    static Result<RuleSet::Shared> read(std::vector<std::pair<std::string, std::string>> texts) {
        const std::size_t teamFiles = texts.size();
        registerBuiltInData();
        for (const char* name : {"values", "conventions", "outage", "data", "protection", "exposure", "platforms",
                                 "guards", "resources", "network", "roles", "access", "words", "published"})
            if (QFile file(QString(":/risks/%1.yaml").arg(name)); file.open(QIODevice::ReadOnly))
                texts.emplace(texts.begin(), name, file.readAll().toStdString());
        RuleReader reader;
        std::size_t at = 0;
        try {
            std::vector<Value> files;
            for (at = 0; at < texts.size(); ++at)
                reader.readLists(files.emplace_back(risk::ruleDocument(texts[at].second)));
            for (at = 0; at < texts.size(); ++at) {
                reader.isTeams_ = at + teamFiles >= texts.size();
                reader.readItems(files[at], "rules", &RuleReader::addRule);
                reader.readItems(files[at], "overrides", &RuleReader::addOverride);
                reader.readItems(files[at], "waivers", &RuleReader::addWaiver);
            }
        } catch (const RuleProblem& problem) {
            return failure("{}: {}{}.", printable(texts[at].first), reader.place_, printable(problem.message));
        }
        return std::move(reader.set_);
    }

private:
    /// Text is words with spaces between them. A list's items may hold spaces.
    Words wordsOf(const Value& node) const {
        constexpr std::size_t mostWords = 20'000;
        Words words;
        const auto add = [&](std::string_view word) {
            const auto list = word.starts_with('$') ? set_->lists_.find(word.substr(1)) : set_->lists_.end();
            if (word.starts_with('$') && list == set_->lists_.end())
                throw RuleProblem{"there is no list " + elided(word, 40)};
            Words more = word.starts_with('$') ? list->second : risk::withBracesExpanded(word);
            for (std::string& each : more)
                for (std::size_t at = each.find("\\*"); at != each.npos; at = each.find("\\*", at))
                    each.replace(at, 2, 1, risk::literalStar);
            words.insert(words.end(), more.begin(), more.end());
            if (words.size() > mostWords)
                throw RuleProblem{fmt::format("a list holds at most {} words", mostWords)};
        };
        if (node.isObject() || std::ranges::any_of(node.elements(), &Value::isContainer))
            throw RuleProblem{"words, or a list of them, are expected. A word that begins with { needs quotes"};
        for (const Value& item : node.elements())
            add(item.text());
        const std::string_view text = trimmed(node.text());
        for (std::size_t begin = 0; begin < text.size();) {
            const std::size_t end = std::min(text.find_first_of(" \n", begin), text.size());
            add(text.substr(begin, end - begin));
            begin = text.find_first_not_of(" \n", end);
        }
        return words;
    }

    risk::Lists conditionsOf(const Value& node) const {
        risk::Lists lists;
        if (!node.isAbsent())
            risk::requireKeys(node, {});
        for (const auto& [name, member] : node.members())
            lists[name] = member.isBlank() ? Words{""} : wordsOf(member);
        return lists;
    }

    void readLists(const Value& file) {
        risk::requireKeys(file, {"version"});
        if (risk::scalarOf(file, "version") != std::to_string(RuleSet::formatVersion))
            throw RuleProblem{fmt::format("this tfloupe reads version {} of the format. Upgrade it for a later one",
                                          RuleSet::formatVersion)};
        risk::allowKeys(file, " version lists rules overrides waivers ");
        for (const auto& [name, more] : conditionsOf(file["lists"])) {
            Words& list = set_->lists_[name];
            std::ranges::remove_copy(more, std::back_inserter(list), "");
        }
    }

    void readItems(const Value& file, const char* key, void (RuleReader::*add)(const Value&)) {
        std::size_t number = 0;
        for (const Value& node : risk::itemsOf(file, key)) {
            place_ = fmt::format("item {} of `{}`: ", ++number, key);
            (this->*add)(node);
        }
        place_.clear();
    }

    void addRule(const Value& node) {
        risk::requireKeys(node, {"id", "compare", "kind", "says"});
        std::vector<std::string_view> names;
        for (const ComparisonSyntax& syntax : comparisonSyntax)
            names.push_back(syntax.name);
        const std::size_t compare = risk::choiceOf(node, "compare", names);
        const Words kinds = wordsOf(node["kind"]);
        if (kinds.empty() || kinds.size() > 2)
            throw RuleProblem{"`kind` takes one kind, or two"};
        const auto kindAt = [&](std::size_t i) {
            return static_cast<RiskKind>(risk::choiceOf(kinds[i], "kind", riskKindNames));
        };
        risk::Rule rule{.id = risk::scalarOf(node, "id"),
                        .compare = static_cast<RuleMethod>(compare),
                        .kind = kindAt(0),
                        .secondKind = kinds.size() > 1 ? std::optional(kindAt(1)) : std::nullopt,
                        .says = risk::scalarOf(node, "says"),
                        .reason = risk::scalarOf(node, "reason"),
                        .isTeams = isTeams_,
                        .judgesNew = !node["new"].isAbsent() &&
                                     risk::choiceOf(node, "new", std::array<std::string_view, 2>{"false", "true"}) == 1,
                        .when = conditionsOf(node["when"]),
                        .unless = conditionsOf(node["unless"]),
                        .whenBefore = conditionsOf(node["when_before"]),
                        .unlessBefore = conditionsOf(node["unless_before"]),
                        .denies = conditionsOf(node["denies"]),
                        .outbound = conditionsOf(node["outbound"])};
        const std::string settings =
            fmt::format(" types except_types {}{}{} ", isTeams_ ? "" : "formerly ",
                        rule.isOfWholeResource() ? "" : "attributes except_attributes topics except_topics ",
                        trimmed(comparisonSyntax[compare].settings));
        risk::allowKeys(node, fmt::format(" id compare kind severity says reason new when unless{}{}{}{}",
                                          rule.compare < RuleMethod::Policy ? " when_before unless_before" : "",
                                          rule.compare == RuleMethod::Levels ? " levels" : "",
                                          rule.compare == RuleMethod::Firewall ? " denies outbound" : "", settings));
        risk::requireKeys(node, {rule.isOfWholeResource()    ? "types"
                                 : node["topics"].isAbsent() ? "attributes"
                                                             : "topics",
                                 isTeams_ ? "reason" : "id", rule.compare == RuleMethod::Levels ? "levels" : "id"});
        if (!isIdentifier(rule.id) || std::ranges::count(set_->rules_, rule.id, &risk::Rule::id) > 0)
            throw RuleProblem{"an id is a name that no other rule has. To change a rule, use `overrides`"};
        if (!node["severity"].isAbsent())
            rule.severity = static_cast<Severity>(risk::choiceOf(node, "severity", severityNames));
        for (const auto& [name, member] : node.members())
            if (contains(settings, ' ' + name + ' '))
                rule.settings[name] = wordsOf(member);
        rule.attributes = rule["attributes"];
        rule.topics = rule["topics"];
        for (const std::string& event : rule["on"])
            if (!contains(" delete replace replace_create_first ", ' ' + event + ' '))
                throw RuleProblem{"`on` takes any of delete, replace, replace_create_first"};
        for (const Value& level : risk::itemsOf(node, "levels"))
            rule.levels.push_back(wordsOf(level));
        if (rule.compare < RuleMethod::Levels) {
            const bool guards = rule.compare != RuleMethod::Hazard;
            rule.levels = {set_->list(guards ? "on" : "off"), set_->list(guards ? "off" : "on")};
            rule.settings.try_emplace("unset", Words{"false"});
        }
        set_->rules_.push_back(std::move(rule));
    }

    /// A misspelt id would change nothing, and nobody would notice.
    Words knownRules(const Value& node) {
        Words patterns = wordsOf(node);
        for (std::string& pattern : patterns) {
            const auto isMeant = [&](const risk::Rule& rule) { return risk::globMatches(pattern, rule.id); };
            if (std::ranges::any_of(set_->rules_, isMeant))
                continue;
            const auto heir = std::ranges::find_if(set_->rules_, [&](const risk::Rule& rule) {
                return std::ranges::any_of(rule["formerly"], std::bind_front(risk::globMatches, pattern));
            });
            if (heir == set_->rules_.end())
                throw RuleProblem{fmt::format("there is no rule {}. `tfloupe-cli risks --list-rules` names them",
                                              elided(pattern, 60))};
            set_->notices_.push_back(Prose::format("The team's rules name {}, which now stands for all of {}.",
                                                   code(pattern), code(heir->id)));
            pattern = heir->id;
        }
        return patterns;
    }

    void addOverride(const Value& node) {
        risk::requireKeys(node, {"rule", "severity", "reason"});
        risk::allowKeys(node, " rule severity reason ");
        const Words ids = knownRules(node["rule"]);
        for (risk::Rule& rule : set_->rules_) {
            if (!risk::matchesAny(ids, rule.id))
                continue;
            rule.overriddenSeverity = static_cast<Severity>(risk::choiceOf(node, "severity", severityNames));
            rule.reason = risk::scalarOf(node, "reason");
        }
    }

    void addWaiver(const Value& node) {
        // Left empty, an address would waive the rule everywhere.
        risk::requireKeys(node, {"rule", "reason", node["address"].isAbsent() ? "rule" : "address",
                                 node["unit"].isAbsent() ? "rule" : "unit"});
        risk::allowKeys(node, " rule address unit reason until ");
        risk::Waiver waiver{knownRules(node["rule"]), wordsOf(node["address"]), wordsOf(node["unit"]),
                            risk::scalarOf(node, "reason"), risk::scalarOf(node, "until")};
        const QDate last = QDate::fromString(QString::fromStdString(waiver.until), Qt::ISODate);
        if (!node["until"].isAbsent() && !last.isValid())
            throw RuleProblem{"`until` takes a date, as 2027-03-31"};
        if (last.isValid() && last < QDate::currentDate())
            set_->notices_.push_back(Prose::format("The waiver of {} ended on {}, and is not applied.",
                                                   code(joined(waiver.rules, " ")), waiver.until));
        else
            set_->waivers_.push_back(std::move(waiver));
    }

    std::shared_ptr<RuleSet> set_ = std::make_shared<RuleSet>();
    bool isTeams_ = false;
    /// Of the item that is being read, for a message.
    std::string place_;
};

const RuleSet::Shared& RuleSet::builtIn() {
    static const Shared rules = RuleReader::read({}).value();
    return rules;
}

Result<RuleSet::Shared> RuleSet::withFiles(std::span<const std::string> paths) {
    std::vector<std::pair<std::string, std::string>> texts;
    for (const std::string& path : paths) {
        const Result<Bytes::Shared> bytes = Bytes::read(path);
        if (!bytes)
            return failure(bytes.error());
        if ((*bytes)->view().size() > limits::mebibyte)
            return failure("{} is larger than a file of rules may be: 1 MiB.", inputName(path));
        texts.emplace_back(path, Bytes::asUtf8(*bytes)->view());
    }
    return RuleReader::read(std::move(texts));
}

} // namespace tfloupe
