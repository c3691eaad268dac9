#include "core/risk/setting_walk.h"

#include "core/diff/pairing.h"

#include <algorithm>

namespace tfloupe::risk {
namespace {

class SettingWalk {
public:
    explicit SettingWalk(const Subject& subject) : subject_(subject), path_(subject.root) {
        descend(subject.ofType->top, subject.before, subject.after, !subject.before.isObject());
    }

    std::vector<ChangedSetting> found;

private:
    struct Holders {
        const Value& before;
        const Value& after;
        bool isNew;
    };

    void visit(const Attribute& parent, const std::string& name, Step step, const Value& before, const Value& after,
               const Holders& holders) {
        const Attribute& attribute = subject_.rules.attribute(*subject_.ofType, parent, name);
        const bool isJudged = holders.isNew ? attribute.judgesNew : !attribute.fits.empty();
        const bool goesOn = attribute.holdsDocuments || ((before.isContainer() || after.isContainer()) &&
                                                         (!attribute.isFree || attribute.membersHoldDocuments));
        if (!attribute.holdsDocuments && ((!isJudged && !goesOn) || (parent.isFree && !parent.holdsDocuments)))
            return;
        const Value old = attribute.holdsDocuments ? documentsIn(before) : before;
        const Value planned = attribute.holdsDocuments ? documentsIn(after) : after;
        path_.push_back(std::move(step));
        if (isJudged)
            found.push_back({path_, &attribute, old, planned, holders.before, holders.after, holders.isNew});
        if (goesOn)
            descend(attribute, old, planned, holders.isNew);
        path_.pop_back();
    }

    static bool differs(const Value& before, const Value& after, bool isNew) {
        return isNew ? !after.isBlank() && !after.isUnknown()
                     : before != after && !(before.isUnset() && after.isUnset());
    }

    static Value documentsIn(const Value& value) {
        std::vector<Value> documents;
        for (const Value& element : value.elements())
            documents.push_back(unpacked(element));
        return value.isArray() ? Value::array(std::move(documents)) : unpacked(value);
    }

    void descend(const Attribute& attribute, const Value& before, const Value& after, bool isNew) {
        if (after.isUnknown())
            return;
        if (before.isArray() || after.isArray())
            return descendList(attribute, before, after, isNew);
        const Holders holders{before, after, isNew};
        for (const auto& [name, member] : after.members())
            if (const Value& old = before[name]; differs(old, member, isNew))
                visit(attribute, name, Step::attribute(name), old, member, holders);
        for (const auto& [name, member] : before.members())
            if (!member.isUnset() && after[name].isAbsent())
                visit(attribute, name, Step::attribute(name), member, {}, holders);
        // A resource may be one named value, such as a database's parameter.
        if (const std::string name = attribute.dotted.empty() ? nameOfValue(after) : "";
            !name.empty() && differs(before["value"], after["value"], isNew))
            visit(attribute, name, Step::attribute("value"), before["value"], after["value"], holders);
    }

    static std::string nameOfValue(const Value& object) {
        return object["value"].isAbsent() ? "" : object[object["name"].isString() ? "name" : "key"].text();
    }

    void descendList(const Attribute& attribute, const Value& before, const Value& after, bool isNew) {
        const Value& sample = (after.size() > 0 ? after : before).at(0);
        if (!nameOfValue(sample).empty() && sample["effect"].isAbsent())
            return descendNamedValues(attribute, before, after, isNew);
        if (!sample.isContainer() && !sample.isAbsent())
            return;
        const bool isOneBlock = before.size() <= 1 && after.size() <= 1;
        for (const auto [from, to] : isOneBlock ? std::vector<Pairing>{{0, 0}}
                                                : pairElements(before.elements(), after.elements(), Ordering::Unsure)) {
            // One of several that goes takes its settings along.
            if (to == Pairing::none && after.size() > 0)
                continue;
            path_.push_back(Step::element(to == Pairing::none ? from : to));
            descend(attribute, before.at(from), after.at(to), isNew || (from == Pairing::none && before.size() > 0));
            path_.pop_back();
        }
    }

    /// Parameters, flags and a chart's `set` stand for attributes with their names.
    void descendNamedValues(const Attribute& attribute, const Value& before, const Value& after, bool isNew) {
        std::map<std::string, Pairing> places;
        std::array<std::vector<Value::Member>, 2> members;
        for (const bool isAfter : {false, true}) {
            const Value& side = isAfter ? after : before;
            for (std::size_t i = 0; i < side.size(); ++i) {
                const std::string name = nameOfValue(side.at(i));
                (isAfter ? places[name].after : places[name].before) = i;
                members.at(isAfter).push_back({name, side.at(i)["value"]});
            }
        }
        const Value old = Value::object(std::move(members[0]));
        const Value planned = Value::object(std::move(members[1]));
        for (const auto& [name, place] : places)
            if (differs(old[name], planned[name], isNew))
                visit(attribute, name, Step::element(place.after == Pairing::none ? place.before : place.after),
                      old[name], planned[name], {old, planned, isNew});
    }

    const Subject& subject_;
    Path path_;
};

/// A chart's value may move between `values` and `set`, or between two documents.
void joinMovedValues(std::vector<ChangedSetting>& settings) {
    const auto tail = [](const ChangedSetting& each) {
        return std::string_view(each.attribute->dotted).substr(each.attribute->dotted.find('.') + 1);
    };
    std::unordered_map<std::string_view, ChangedSetting*> gone;
    for (ChangedSetting& each : settings)
        if (each.after.isAbsent())
            gone[tail(each)] = &each;
    for (ChangedSetting& each : settings) {
        if (const auto found = each.before.isAbsent() ? gone.find(tail(each)) : gone.end(); found != gone.end()) {
            each.before = found->second->before;
            each.isNew = false;
            found->second->after = found->second->before;
        }
    }
    std::erase_if(settings, [](const ChangedSetting& each) { return each.before == each.after; });
}

bool namesKnownAttribute(const Subject& subject, const Attribute& attribute, const Value& value) {
    if (value.isArray())
        return namesKnownAttribute(subject, attribute, value.at(0));
    const auto isByName = [](const NameMatch& fit) { return !fit.rule->isOfAnyAttribute(); };
    for (const auto& [name, member] : value.members()) {
        const Attribute& below = subject.rules.attribute(*subject.ofType, attribute, name);
        if (std::ranges::any_of(below.fits, isByName) || (!below.isFree && namesKnownAttribute(subject, below, member)))
            return true;
    }
    return false;
}

} // namespace

std::vector<ChangedSetting> changedSettings(const Subject& subject) {
    std::vector<ChangedSetting> settings = SettingWalk(subject).found;
    joinMovedValues(settings);
    return settings;
}

bool hasKnownAttribute(const Subject& subject) {
    return namesKnownAttribute(subject, subject.ofType->top, subject.after.isObject() ? subject.after : subject.before);
}

} // namespace tfloupe::risk
