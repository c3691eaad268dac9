#include "core/risk/surroundings.h"

#include "core/risk/grant_reading.h"
#include "core/value/text.h"

#include <algorithm>

namespace tfloupe::risk {
namespace {

bool isManaged(const Entry& entry) {
    return entry.section == Section::Resource && entry.mode == Mode::Managed && entry.deposed.empty();
}

} // namespace

std::string accountOf(std::string_view arn) {
    if (!globMatches("arn:*:*:*:*:*", arn))
        return "";
    for (int field = 0; field < 4; ++field)
        arn.remove_prefix(arn.find(':') + 1);
    return std::string(arn.substr(0, arn.find(':')));
}

const Surroundings::Departures& Surroundings::departures() const {
    return departures_.get([this] {
        Departures found;
        std::set<std::string_view> types;
        EntriesByName byIdentity;
        const Words& identities = rules_.list("identity_attributes");
        for (const Entry& entry : document_.entries) {
            if (!isManaged(entry) || entry.action != Action::Delete)
                continue;
            const Value before = document_.decode(entry).before;
            types.insert(entry.type);
            for (std::string& name : FieldHolder{before, before}.texts(rules_.list("naming_attributes")))
                found.names.emplace(std::move(name), &entry);
            if (const Words identity = FieldHolder{before, before}.texts(identities); !identity.empty())
                byIdentity.emplace(entry.type + ' ' + identity.front(), &entry);
        }
        for (const Entry& entry : document_.entries) {
            if (!isManaged(entry) || entry.action != Action::Create || !types.contains(entry.type))
                continue;
            const Value after = document_.decode(entry).after;
            const Words identity = FieldHolder{after, after}.texts(identities);
            const std::string key = entry.type + ' ' + FieldHolder{after, after}.text(identities);
            const auto match = byIdentity.find(key);
            if (match == byIdentity.end())
                continue;
            // What is known of its identity must all have been so before.
            const Value before = document_.decode(*match->second).before;
            const Words former = FieldHolder{before, before}.texts(identities);
            if (std::ranges::all_of(identity, [&](const std::string& part) {
                    return !isSettled(part) || std::ranges::count(former, part) > 0;
                })) {
                found.counterparts[&entry] = match->second;
                found.counterparts[match->second] = &entry;
                byIdentity.erase(match);
            }
        }
        return found;
    });
}

const Entry* Surroundings::counterpartOf(const Entry& entry) const {
    const auto found = departures().counterparts.find(&entry);
    return found == departures().counterparts.end() ? nullptr : found->second;
}

bool Surroundings::goesWithItsOwner(const Subject& subject) const {
    if (subject.entry.action != Action::Delete)
        return false;
    for (const std::string& name : FieldHolder{subject.before, subject.before}.texts(rules_.list("owner_attributes"))) {
        const auto [first, last] = departures().names.equal_range(name);
        // The parts of one bucket all have its name for their id.
        for (auto other = first; other != last; ++other)
            if (other->second != &subject.entry && !counterpartOf(*other->second) &&
                !matchesAny(rules_.list("part_types"), other->second->type))
                return true;
    }
    return false;
}

const Surroundings::Holdings& Surroundings::holdings(bool ofFirewalls, bool isAfter) const {
    return holdings_.at(2 * ofFirewalls + isAfter).get([&] {
        Holdings found;
        for (const Entry& entry : document_.entries) {
            if (!isManaged(entry) || entry.action == Action::Forget ||
                entry.action == (isAfter ? Action::Delete : Action::Create))
                continue;
            const auto holds = [&](const Rule* rule) {
                return rule->compare <= RuleMethod::Role && (rule->compare == RuleMethod::Firewall) == ofFirewalls;
            };
            if (std::ranges::none_of(rules_.ofType(entry.type).ofWholeResource, holds) &&
                (ofFirewalls || !(entry.json.empty() || contains(entry.json, "Statement"))))
                continue;
            const Subject subject(rules_, entry, document_.decode(entry));
            const Value& side = isAfter ? subject.after : subject.before;
            if (ofFirewalls) {
                for (Opening& opening : risk::openingsOf(subject, side))
                    found.openings[opening.holder].push_back(std::move(opening));
                continue;
            }
            for (Grant& grant : risk::grantsOf(subject, side, *this).all) {
                // A policy with no holder of its own may take the place of any that is destroyed.
                if (entry.action == Action::Delete && grant.rule->compare == RuleMethod::Policy)
                    found.grants[""].push_back(grant);
                if (!grant.holder.empty())
                    found.grants[grant.holder].push_back(std::move(grant));
            }
        }
        return found;
    });
}

std::vector<const Opening*> Surroundings::openingsOf(const std::string& holder, bool isAfter) const {
    std::vector<const Opening*> found;
    if (!isSettled(holder) || holder.empty())
        return found;
    const auto& all = holdings(true, isAfter).openings;
    if (const auto held = all.find(holder); held != all.end())
        for (const Opening& opening : held->second)
            found.push_back(&opening);
    return found;
}

std::vector<const Grant*> Surroundings::grantsOf(const std::string& holder, bool isAfter) const {
    // Each grant is held against all of these.
    constexpr std::size_t mostGrants = 500;
    std::vector<const Grant*> found;
    const auto& all = holdings(false, isAfter).grants;
    if (const auto held = all.find(holder); held != all.end() && isSettled(holder))
        for (std::size_t i = 0; i < std::min(held->second.size(), mostGrants); ++i)
            found.push_back(&held->second[i]);
    return found;
}

const Entry* Surroundings::definitionOf(const Words& types, const std::string& name) const {
    if (types.empty())
        return nullptr;
    const EntriesByName& all = definitions_.get([this] {
        Words defining;
        for (const Rule& rule : rules_.rules())
            defining.insert(defining.end(), rule["definitions"].begin(), rule["definitions"].end());
        EntriesByName found;
        for (const Entry& entry : document_.entries) {
            if (!isManaged(entry) || !matchesAny(defining, entry.type))
                continue;
            const Change change = document_.decode(entry);
            const Value& side = change.after.isObject() ? change.after : change.before;
            for (std::string& each : FieldHolder{side, side}.texts(rules_.list("naming_attributes")))
                if (isSettled(each))
                    found.emplace(std::move(each), &entry);
        }
        return found;
    });
    const auto [first, last] = all.equal_range(name);
    for (auto found = first; found != last; ++found)
        if (matchesAny(types, found->second->type))
            return found->second;
    return nullptr;
}

const Surroundings::EntriesByName& Surroundings::deferredDocuments() const {
    return deferredDocuments_.get([this] {
        EntriesByName found;
        for (const Entry& entry : document_.entries)
            if (entry.action == Action::Read && matchesAny(rules_.list("document_types"), entry.type))
                found.emplace(entry.address, &entry);
        return found;
    });
}

void Surroundings::findDocuments(const Setting& setting, const Address& from, int depth,
                                 std::set<const Entry*>& found) const {
    constexpr int deepestModules = 8;
    for (const Path& reference : depth < deepestModules ? setting.references() : std::vector<Path>()) {
        if (reference.size() > 1 && reference[0].name == "var" && !from.module.empty()) {
            const Address caller{.module = {from.module.begin(), from.module.end() - 1}, .key = from.module.back().key};
            findDocuments(document_.configuration().callOf(from.module).arguments()[reference[1].name], caller,
                          depth + 1, found);
        } else if (reference.size() > 2 && reference[0].name == "module") {
            Address inner{.module = from.module};
            inner.module.push_back({reference[1].name});
            findDocuments(document_.configuration().module(inner.module).output(reference[2].name).value(), inner,
                          depth + 1, found);
        } else if (reference.size() > 2 && reference[0].name == "data") {
            Address address{from.module, Mode::Data, reference[1].name, reference[2].name};
            const bool hasKey = reference.size() > 3 && reference[3].kind != Step::Kind::Attribute;
            // A key that is computed, as `each.key` is, is left out of the reference.
            for (const InstanceKey& key :
                 {hasKey ? InstanceKey(reference[3]) : InstanceKey(), hasKey ? InstanceKey() : from.key}) {
                address.key = key;
                if (const auto document = deferredDocuments().find(toString(address));
                    document != deferredDocuments().end())
                    found.insert(document->second);
            }
        }
    }
}

std::pair<const Entry*, bool> Surroundings::documentBehind(const Entry& entry, PathView path) const {
    const Result<Address> address = deferredDocuments().empty() ? failure("") : parseAddress(entry.address);
    if (!address)
        return {};
    const Setting setting = document_.configuration().resource(*address).arguments().at(path);
    std::set<const Entry*> found;
    findDocuments(setting, *address, 0, found);
    const std::vector<Path> references = setting.references();
    const bool isOpaque =
        document_.configuration().isEmpty() ||
        std::ranges::any_of(references, [](const Path& reference) { return reference[0].name == "local"; });
    if (!found.empty() || !isOpaque)
        return {found.size() == 1 ? *found.begin() : nullptr, false};
    // Neither console text nor a local value says where the value comes from.
    for (const std::string& type : rules_.list("document_types"))
        if (const auto named = deferredDocuments().find(
                toString(Address{address->module, Mode::Data, type, address->name, address->key}));
            named != deferredDocuments().end() && named->second != &entry)
            return {named->second, true};
    return {};
}

const std::set<std::string>& Surroundings::ownAccounts() const {
    return ownAccounts_.get([this] {
        // A plan has few accounts, and one resource of each type and provider in each module shows them.
        constexpr std::size_t mostDecoded = 500;
        std::set<std::string> found;
        std::set<std::string> kinds;
        for (int pass = 0; pass < 2 && found.empty(); ++pass) {
            const Document* document = pass == 0 ? &document_ : &document_.priorState();
            for (const Entry& entry : document->entries) {
                const bool tells = isManaged(entry) || matchesAny(rules_.list("account_types"), entry.type);
                if (!tells || entry.action == Action::Create || kinds.size() > mostDecoded ||
                    !kinds.insert(entry.module + entry.type).second)
                    continue;
                const Value before = document->decode(entry).before;
                for (const std::string& text : FieldHolder{before, before}.texts(rules_.list("account_attributes")))
                    found.insert(std::ranges::all_of(text, isAsciiDigit) ? text : accountOf(text));
            }
            found.erase("");
        }
        return found;
    });
}

} // namespace tfloupe::risk
