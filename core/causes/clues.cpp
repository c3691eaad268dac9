#include "core/causes/clues.h"

#include "core/schema/knowledge.h"

#include <algorithm>

namespace tfloupe::causes {
namespace {

bool isCausal(const Clue& clue) {
    return clue.weight == Clue::Weight::Cause;
}

OwnCause::Kind lastResortFor(const Affected& subject) {
    const Entry& entry = subject.entry;
    if (subject.comesOrGoes())
        return entry.action == Action::Create ? OwnCause::Kind::Added : OwnCause::Kind::Removed;
    if (entry.importing || (entry.isMoved() && entry.action == Action::NoOp))
        return entry.importing ? OwnCause::Kind::Imported : OwnCause::Kind::Moved;
    return OwnCause::Kind::Unexplained;
}

/// A refresh moves a key from the provider's defaults into `tags` when those defaults are edited. Nothing drifted then.
bool onlySeemsToDrift(const Affected& subject, const std::string& attribute) {
    return std::ranges::any_of(providerFactsOf(subject.entry.type).echoes, [&](const Echo& echo) {
        const Value& copy = subject.sides.found[echo.copy];
        return attribute == echo.original && !copy.isAbsent() && copy == subject.sides.recorded[echo.copy];
    });
}

void noteDrift(Affected& subject) {
    const Sides& sides = subject.sides;
    for (Clue& clue : subject.clues) {
        const Value recorded = valueInside(sides.recorded, clue.path);
        if (!clue.source.instance && !clue.path.empty() && recorded != valueInside(sides.found, clue.path) &&
            fits(valueInside(sides.planned, clue.path), recorded) && !onlySeemsToDrift(subject, clue.path[0].name))
            clue.own = OwnCause::Kind::Drift;
    }
    // Drift that stays changes nothing here, but may in those that read it.
    for (const auto& [name, found] : sides.found.members())
        if (found != sides.recorded[name] && found == sides.planned[name] &&
            !(isZero(found) && isZero(sides.recorded[name])))
            subject.addOwn(OwnCause::Kind::Drift, {Step::attribute(name)}, Clue::Weight::Bystander);
}

void dropEchoes(Affected& subject) {
    for (const Echo& echo : providerFactsOf(subject.entry.type).echoes)
        if (subject.sides.found[echo.original] != subject.sides.planned[echo.original])
            std::erase_if(subject.clues, [&](const Clue& clue) {
                return !clue.path.empty() && clue.path[0].name == echo.copy && !clue.isProviderDefault;
            });
}

void markWhatForces(Affected& subject) {
    for (Clue& clue : subject.clues) {
        const auto isHit = [&](const Path& path) { return overlaps(path, clue.path); };
        clue.forces = clue.weight != Clue::Weight::Bystander &&
                      (clue.path.empty() || std::ranges::any_of(subject.sides.replacePaths, isHit));
        // Whether an argument is null, and left to the provider, only the source says.
        const Value planned = valueInside(subject.sides.planned, clue.path);
        const bool isLeftOut = planned.isUnset() && isZero(valueInside(subject.sides.found, clue.path));
        const bool mayBeComputed =
            !subject.isTracedInSource && !clue.isProviderDefault &&
            (clue.source.instance ? clue.inferred && isLeftOut
                                  : clue.own == OwnCause::Kind::Edit && (isLeftOut || planned.isUnknown()));
        if (clue.forces)
            clue.weight = Clue::Weight::Cause;
        else if (mayBeComputed && isCausal(clue))
            clue.weight = Clue::Weight::Doubtful;
    }
}

void settleReplacement(Affected& subject) {
    const ProviderFacts& facts = providerFactsOf(subject.entry.type);
    const auto isForced = [&] { return std::ranges::any_of(subject.clues, &Clue::forces); };
    // What forces it is then something computed, which any argument but a label may have made unknown.
    if (!isForced() && subject.isTracedInSource && subject.entry.reason != ActionReason::Triggered)
        for (Clue& clue : subject.clues)
            clue.forces = isCausal(clue) && !facts.tags.has(clue.path[0].name) && !facts.echoInto(clue.path[0].name);
    if (!isForced()) {
        subject.addOwn(OwnCause::Kind::Unexplained,
                       subject.sides.replacePaths.empty() ? Path() : subject.sides.replacePaths[0]);
        subject.clues.back().forces = true;
    }
    // An argument under `ignore_changes` differs too once the object is replaced, and a plan does not say which are.
    if (!subject.isTracedInSource)
        for (Clue& clue : subject.clues)
            clue.inferred = clue.inferred || (!clue.forces && !clue.source.instance && !clue.isProviderDefault &&
                                              clue.own == OwnCause::Kind::Edit);
}

} // namespace

bool Affected::comesOrGoes() const {
    return entry.action == Action::Create || entry.action == Action::Delete || entry.action == Action::Forget;
}

void Affected::addOwn(OwnCause::Kind kind, Path path, Clue::Weight weight, bool inferred) {
    clues.push_back({.path = std::move(path), .own = kind, .weight = weight, .inferred = inferred});
}

void Affected::addLink(CauseLink::Kind kind, Read source, Path path, bool inferred) {
    if (source.instance == instance || !source.instance->isPlanned)
        return;
    // Only an unknown argument puts off the reading of data.
    const bool isReadAnyway = entry.action == Action::Read && !valueInside(sides.planned, path).containsUnknown();
    const bool onlySupplies = kind == CauseLink::Kind::Value && (comesOrGoes() || isReadAnyway);
    clues.push_back({.path = std::move(path),
                     .source = std::move(source),
                     .link = kind,
                     .weight = onlySupplies ? Clue::Weight::Bystander : Clue::Weight::Cause,
                     .inferred = inferred});
}

void Affected::addEdit(const Path& path, const Value& before, const Value& after, bool inferred) {
    if (comesOrGoes() || entry.action == Action::Read)
        return;
    // A replacement is planned from the configuration alone, without the provider's tolerance for other spellings.
    const bool isRespelled =
        entry.action == Action::Replace && !after.containsUnknown() && !after.isUnset() && fits(after, before);
    addOwn(OwnCause::Kind::Edit, path, isRespelled ? Clue::Weight::Doubtful : Clue::Weight::Cause, inferred);
}

void Affected::addUnconfigured(const Path& path, const Value& before, const Value& after, bool inferred) {
    if (comesOrGoes() || entry.action == Action::Read || after.containsUnknown() || (isZero(before) && isZero(after)))
        return;
    const Type* described = type ? type->at(path) : nullptr;
    const bool isReplaced = entry.action == Action::Replace;
    const bool wasRemoved =
        after.isAbsent() ||
        (described ? !described->computed && !(isReplaced && described->syntax == Type::Syntax::Block)
                   : !isReplaced && isZero(after));
    addOwn(OwnCause::Kind::Edit, path, wasRemoved ? Clue::Weight::Cause : Clue::Weight::Doubtful, inferred);
}

void Affected::addWait(const PlanIndex& plan, const ModulePath& module, PathView reference) {
    if (reference.size() < 2)
        return;
    const Instances& pending = plan.pending(module, toString(reference.first(2)));
    for (const Instance* each : std::span(pending).first(std::min(pending.size(), mostReads)))
        addLink(CauseLink::Kind::Dependency, {each}, {}, false);
}

void Affected::conclude() {
    if (entry.reason == ActionReason::Tainted || entry.reason == ActionReason::Requested)
        addOwn(entry.reason == ActionReason::Requested ? OwnCause::Kind::Requested : OwnCause::Kind::Tainted);
    if (instance && instance->drift && entry.action == Action::Create)
        addOwn(OwnCause::Kind::Drift);
    else if (instance && instance->drift)
        noteDrift(*this);
    dropEchoes(*this);
    if (entry.action == Action::Replace)
        markWhatForces(*this);
    const bool isExplained = std::ranges::any_of(clues, isCausal);
    for (Clue& clue : clues)
        if (clue.weight == Clue::Weight::Doubtful && !isExplained)
            clue.weight = Clue::Weight::Cause;
    std::erase_if(clues, [](const Clue& clue) { return clue.weight == Clue::Weight::Doubtful; });
    if (entry.isChanged() && entry.action != Action::Replace && std::ranges::none_of(clues, isCausal))
        addOwn(lastResortFor(*this));
    if (entry.action == Action::Replace)
        settleReplacement(*this);
}

} // namespace tfloupe::causes
