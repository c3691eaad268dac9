#include "core/risk/settings.h"

#include "core/risk/firewall.h"
#include "core/risk/setting_change.h"
#include "core/value/text.h"

#include <algorithm>

namespace tfloupe::risk {
namespace {

class SettingComparison {
public:
    SettingComparison(const Subject& subject, std::vector<Alarm>& alarms)
        : subject_(subject), alarms_(alarms), settings_(changedSettings(subject)) {}

    void run() {
        for (const ChangedSetting& setting : settings_) {
            // Of the built-in rules that compare alike, the first that fits knows the attribute best.
            std::vector<RuleMethod> applied;
            for (const NameMatch& fit : setting.attribute->fits) {
                const Rule& rule = *fit.rule;
                // Most changes meet only the rules that go by values, and few have a value that these know.
                if (rule.isOfAnyAttribute() && !rule.isTeams && !isWorthALook(fit, setting))
                    continue;
                const RuleMethod family = std::max(rule.compare, RuleMethod::Levels);
                const bool isTaken = std::ranges::count(applied, family) > 0 || isAlreadySaid(fit, setting);
                if (family == RuleMethod::Policy || (isTaken && !rule.isTeams) || (setting.isNew && !rule.judgesNew))
                    continue;
                const bool isAdmitted = admits(rule, setting);
                if (family == RuleMethod::Levels ? knowsValues(fit, setting) : isAdmitted && rule["values"].empty())
                    applied.push_back(family);
                if (isAdmitted)
                    apply(fit, setting);
            }
        }
    }

private:
    bool isWorthALook(const NameMatch& fit, const ChangedSetting& setting) const {
        const Value& sample = setting.before.isArray() ? setting.before.at(0) : setting.before;
        return sample.isString() && !(setting.after.isUnknown() && subject_.entry.destroys()) &&
               canGetWorse(fit, setting);
    }

    bool admits(const Rule& rule, const ChangedSetting& setting) const {
        return FieldHolder{setting.holderAfter.isObject() ? setting.holderAfter : setting.holderBefore, subject_.after}
                   .admits(rule) &&
               FieldHolder{setting.holderBefore, subject_.before}.meets(rule.whenBefore, rule.unlessBefore);
    }

    /// By another rule, of the block that came or went with it, or by the list of addresses that it is in.
    bool isAlreadySaid(const NameMatch& fit, const ChangedSetting& setting) const {
        return (said_ && isWithin(setting.path, said_->path) &&
                (said_ == &setting || setting.after.isAbsent() || said_->before.isBlank())) ||
               (addresses_ && fit.rule->compare == RuleMethod::Gains && isWithin(setting.path, addresses_->path));
    }

    /// Logs may go to another place, and a key may be named in another way.
    bool hasSuccessor(const NameMatch& fit, const ChangedSetting& gone) const {
        return std::ranges::any_of(settings_, [&](const ChangedSetting& other) {
            const auto same = std::ranges::find(other.attribute->fits, fit.rule, &NameMatch::rule);
            if (same == other.attribute->fits.end() || other.path.size() != gone.path.size() ||
                other.holderAfter != gone.holderAfter)
                return false;
            const ChangedSetting undone{other.path, other.attribute, other.after, other.before, {}, other.holderAfter};
            return (other.before.isBlank() && other.after.isUnknown() && !subject_.entry.destroys()) ||
                   !judgeSetting(subject_.rules, *same, undone).empty();
        });
    }

    void apply(const NameMatch& fit, const ChangedSetting& setting) {
        const Rule& rule = *fit.rule;
        const Value& after = setting.after;
        const bool isHidden = after.isSensitive() && contains(after.text(), "not in the text)");
        // Blocks can be counted whatever is unknown in them.
        const bool isUnsettled = rule.compare == RuleMethod::Addresses
                                     ? after.containsUnknown()
                                     : after.isUnknown() || (rule.compare == RuleMethod::Loses &&
                                                             std::ranges::any_of(after.elements(), &Value::isUnknown));
        if ((isUnsettled || isHidden) && canGetWorse(fit, setting))
            add(uncheckedAlarm(rule, setting.path, after), setting);
        if (rule.compare == RuleMethod::Addresses && !isHidden) {
            addresses_ = &setting;
            return compareAddresses(subject_, rule, setting.path, setting.before, after, alarms_);
        }
        const Prose change = isUnsettled || isHidden ? Prose() : judgeSetting(subject_.rules, fit, setting);
        const bool isRemoved = rule.compare == RuleMethod::Safeguard && after.isBlank();
        if (change.empty() || (isRemoved && hasSuccessor(fit, setting)))
            return;
        // The last two names say enough: `versioning.enabled`.
        const std::string& dotted = setting.attribute->dotted;
        const std::size_t last = dotted.rfind('.');
        const std::string name = dotted.substr(last == dotted.npos || last == 0 ? 0 : dotted.rfind('.', last - 1) + 1);
        // What is left unset has the provider's default, which may be sound.
        add({&rule, isRemoved && !rule.isTeams ? Severity::Medium : rule.severity, setting.path,
             Prose::format("{}: {} {}", rule.says, code(name), change)},
            setting);
    }

    void add(Alarm alarm, const ChangedSetting& setting) {
        alarms_.push_back(std::move(alarm));
        said_ = &setting;
    }

    const Subject& subject_;
    std::vector<Alarm>& alarms_;
    const std::vector<ChangedSetting> settings_;
    /// The last that gave an alarm, and the last that was a list of addresses.
    const ChangedSetting* said_ = nullptr;
    const ChangedSetting* addresses_ = nullptr;
};

} // namespace

void compareSettings(const Subject& subject, std::vector<Alarm>& alarms) {
    SettingComparison(subject, alarms).run();
}

} // namespace tfloupe::risk
