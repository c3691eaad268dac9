#include "core/edits/hunks.h"
#include "core/edits/reach.h"
#include "core/edits/source_diff.h"
#include "core/edits/unexplained.h"

#include <algorithm>

namespace tfloupe {
namespace edits {
namespace {

/// Whether a `moved`, `import` or `removed` block in that module speaks of the address.
bool isStatementAbout(const hcl::Block& statement, const SourceModule& module, const std::string& address) {
    const hcl::Argument* subject = statement.argument(statement.type == "import" ? "to" : "from");
    const hcl::Expression* named = subject ? &subject->value : nullptr;
    while (named && !hcl::asTraversal(*named) && !named->operands.empty())
        named = &named->operands[0];
    const std::optional<Path> path = named ? hcl::asTraversal(*named) : std::nullopt;
    const Result<Path> whole = parsePath(address);
    if (!path || !whole)
        return false;
    // Keys that the statement leaves out stand for any.
    return std::ranges::any_of(module.callers, [&](const std::string& caller) {
        Path wanted = parsePath(caller).value_or(Path());
        wanted.insert(wanted.end(), path->begin(), path->end());
        auto step = whole->begin();
        for (const Step& each : wanted) {
            while (step != whole->end() && each.kind == Step::Kind::Attribute && step->kind != Step::Kind::Attribute)
                ++step;
            if (step == whole->end() || !each.samePlace(*step))
                return false;
            ++step;
        }
        return true;
    });
}

/// Plans each change alone, then finds what takes several, and what takes none.
class EditTracer {
public:
    EditTracer(const Causes& causes, const Versions& versions, const Progress& progress)
        : plan_(causes.unit(), SIZE_MAX), stage_{plan_, causes, versions}, diffs_(versions), progress_(progress),
          explained_(plan_.document().entries.size()) {
        std::vector<SourceChange> found = changesInConfiguration(versions, diffs_);
        std::ranges::move(cosmeticChanges(found, diffs_), std::back_inserter(found));
        for (SourceChange& change : found) {
            if (const SourceDelta& patch = change.patches[0]; patch.swapsModule())
                stage_.swapped.insert({{patch.directory, patch.names[Old]}, {patch.directory, patch.names[New]}});
            changes_.push_back(std::move(change));
        }
        for (const Instance& instance : plan_.instances())
            if (instance.entry->isMoved())
                if (const Result<Address> former = parseAddress(instance.entry->previousAddress))
                    stage_.formerly[toString(former->module) + ' ' + former->localName()][former->key] = &instance;
    }

    /// False if cancelled.
    bool run() {
        WhatIf base(stage_, Old);
        WhatIf today(stage_, New);
        Reach reach(stage_, changes_);
        stage_.plain = {&base, &today};
        stage_.mayReach = [&](const Entry& entry, std::size_t change) {
            return std::ranges::binary_search(reach.of(entry), change);
        };
        if (!reach.explore(progress_.stage(0, 0.5)))
            return false;
        std::vector<std::vector<const Entry*>> reached(changes_.size());
        for (const Entry* entry : reach.upstreamFirst())
            for (const std::size_t change : reach.of(*entry))
                reached[change].push_back(entry);

        for (std::size_t change = 0; change < changes_.size(); ++change) {
            progress_.report(0.5 + 0.5 * static_cast<double>(change) / static_cast<double>(changes_.size()));
            if (!tryChange(change, Old, reached[change]))
                return false;
        }
        for (std::size_t change = 0; change < changes_.size(); ++change)
            applyStatement(change);
        std::vector<bool> isOpen(explained_.size());
        for (const Entry* entry : reach.upstreamFirst())
            isOpen[entry->id] = !remainder(*entry).empty();
        for (std::size_t change = 0; change < changes_.size(); ++change) {
            const bool isIdle = changes_[change].edit.consequences.empty();
            std::erase_if(reached[change], [&](const Entry* entry) {
                return (!isIdle && !isOpen[entry->id]) || explains(change, *entry);
            });
            if (!tryChange(change, New, reached[change]))
                return false;
        }
        for (const Entry* entry : reach.upstreamFirst()) {
            if (isOpen[entry->id])
                inheritJointEdits(*entry);
            noteSecrets(*entry, reach);
        }
        const OtherCauses others(stage_);
        for (const Entry& entry : plan_.document().entries) {
            if (entry.section == Section::Resource && !entry.deposed.empty() && entry.isChanged())
                unexplained.push_back({entry.id, stage_.causes.ownReasonFor(entry.id)});
            else if (const Remainder left = isOpen[entry.id] ? remainder(entry) : Remainder(); !left.empty())
                unexplained.push_back({entry.id, others.reasonFor(entry, left)});
        }
        return true;
    }

    std::vector<Edit> takeEdits(Edits::Secrecy secrecy) {
        ShownSource shown(plan_.unit(), stage_.versions.trees[Old].get(), secrecy);
        // A file that is only listed, or that no change reads, may be anything: a plan, a state, a key.
        std::erase_if(changes_, [](const SourceChange& change) {
            return change.patches[0].target == SourceDelta::Target::Lines && change.edit.consequences.empty();
        });
        addHunks(changes_, diffs_, shown);
        std::vector<Edit> edits;
        for (SourceChange& change : changes_)
            edits.push_back(std::move(change.edit));
        return edits;
    }

    std::vector<UnexplainedChange> unexplained;

private:
    void note(std::size_t change, Consequence consequence) {
        std::vector<Consequence>& all = changes_[change].edit.consequences;
        explained_[consequence.entry].emplace_back(change, all.size());
        all.push_back(std::move(consequence));
    }

    bool explains(std::size_t change, const Entry& entry) const {
        return std::ranges::count(explained_[entry.id], change, &std::pair<std::size_t, std::size_t>::first) > 0;
    }

    Remainder remainder(const Entry& entry) const {
        std::vector<const Consequence*> known;
        for (const auto& [change, position] : explained_[entry.id])
            known.push_back(&changes_[change].edit.consequences[position]);
        return remainderOf(stage_, entry, known);
    }

    /// From the base, with that change alone. From today's source, with all but that one.
    bool tryChange(std::size_t change, Version start, const std::vector<const Entry*>& entries) {
        if (entries.empty())
            return true;
        WhatIf externals(stage_, start, &changes_[change], change);
        for (const Entry* entry : entries) {
            if (progress_.cancelled())
                return false;
            for (WhatIf* each : {&externals, stage_.plain[Old], stage_.plain[New]})
                each->renewBudget();
            if (const Consequence* consequence = externals.consequenceFor(*entry)) {
                note(change, *consequence);
                changes_[change].edit.consequences.back().needsOthers = start == New;
            }
        }
        return true;
    }

    void applyStatement(std::size_t change) {
        const SourceDelta& patch = changes_[change].patches[0];
        const hcl::Block* statement = patch.target == SourceDelta::Target::Statement ? patch.blocks[New] : nullptr;
        if (!statement)
            return;
        const bool moves = statement->type == "moved";
        for (const Entry& entry : plan_.document().entries) {
            const bool mayFollow = moves ? entry.isMoved()
                                   : statement->type == "import"
                                       ? entry.importing
                                       : statement->type == "removed" && entry.action == Action::Forget;
            if (mayFollow && plan_.instanceOf(entry) &&
                isStatementAbout(*statement, *stage_.versions.moduleIn(New, patch.directory),
                                 moves ? entry.previousAddress : entry.address))
                note(change, {.entry = entry.id,
                              .action = moves ? Action::NoOp : entry.action,
                              .inferred = entry.importing && entry.action != Action::NoOp,
                              .needsOthers = !explained_[entry.id].empty()});
        }
    }

    /// What follows from a change that takes several edits takes them too.
    void inheritJointEdits(const Entry& entry) {
        if (remainder(entry).empty())
            return;
        for (const CauseLink& link : stage_.causes.linksInto(entry.id))
            for (const auto& [change, position] : explained_[link.from])
                if (changes_[change].edit.consequences[position].needsOthers && !explains(change, entry))
                    note(change, {entry.id, entry.action, std::vector<Path>(link.toPath.empty() ? 0 : 1, link.toPath),
                                  link.inferred, true});
    }

    void noteSecrets(const Entry& entry, Reach& reach) {
        if (explained_[entry.id].empty())
            return;
        const Instance* instance = plan_.instanceOf(entry);
        const Change output = instance ? Change() : plan_.document().decode(entry);
        const Sides sides = instance ? plan_.sides(*instance) : Sides{{}, output.before, output.after};
        for (WhatIf* version : stage_.plain) {
            const Traced& arguments = version->configured(entry).arguments;
            for (const Value::Member& argument : arguments.value().members()) {
                if (argument.value.isNull() ||
                    (!isSecretAttribute(sides, argument.name) && !argument.value.containsSensitive()))
                    continue;
                const auto isIt = [&](const Path& path) { return path[0].name == argument.name; };
                for (const std::size_t change :
                     reach.within(arguments.item(Step::attribute(argument.name)).traced.reads())) {
                    SourceChange& source = changes_[change];
                    source.feedsSecret |= source.patches[0].target == SourceDelta::Target::Lines;
                    for (const auto& [other, position] : explained_[entry.id])
                        source.feedsSecret |=
                            other == change && std::ranges::any_of(source.edit.consequences[position].paths, isIt);
                }
            }
        }
    }

    const PlanIndex plan_;
    Stage stage_;
    LineDiffs diffs_;
    const Progress& progress_;
    std::deque<SourceChange> changes_;
    /// By entry: the position of each change that explains it, and of the consequence in that.
    std::vector<std::vector<std::pair<std::size_t, std::size_t>>> explained_;
};

Prose limitsOf(const Unit& unit, const Versions& versions) {
    Prose caveat = SourceMatch(unit).warning();
    if (!unit.source()->problems().empty())
        caveat += Prose::format("Part of the source could not be read, so some consequences are inferred. {}",
                                unit.source()->problems()[0].describe());
    for (const SourceProblem& problem : versions.trees[Old]->problems())
        if (contains(problem.message, "folder of this module"))
            return caveat += Prose::format("The base lacks a module, which is taken to have been as it is now. {}",
                                           problem.describe());
    if (unit.document().format != Document::Format::PlanJson)
        caveat += "Console text leaves out variables and unchanged values, so an edit may have consequences that are "
                  "not shown.";
    return caveat;
}

} // namespace
} // namespace edits

Result<std::vector<Edits::Shared>> Edits::ofEachSince(const std::string& base, std::span<const Causes::Shared> plans,
                                                      Secrecy secrecy, const Progress& progress) {
    std::set<std::string> folders;
    for (const Causes::Shared& causes : plans)
        if (causes->unit().source())
            folders.insert(causes->unit().source()->rootDirectory());
    if (plans.empty())
        return failure("Nothing changes in a state, so there is nothing to lay at an edit. Give a plan.");
    if (folders.size() > 1 && SourceTree::isModuleDirectory(base))
        return failure("These plans have different sources, so one folder cannot be the base of them all. Give a "
                       "revision, or one plan.");
    std::vector<Shared> all;
    for (const Causes::Shared& causes : plans) {
        const Result<Shared> found =
            causes->unit().source() || folders.empty() ? since(base, causes, secrecy, progress) : byInput(causes);
        if (!found)
            return failure(found.error());
        all.push_back(*found);
    }
    return all;
}

Result<Edits::Shared> Edits::sinceLikeliest(std::span<const OfferedBase> offers, const Causes::Shared& causes,
                                            const Progress& progress) {
    const auto changes = std::ranges::count_if(causes->unit().document().entries, [](const Entry& entry) {
        return entry.isChanged() && (entry.section == Section::Resource || entry.section == Section::Output);
    });
    Shared best;
    for (const OfferedBase& offer : offers) {
        const Result<Shared> found = since(offer.revision, causes, Secrecy::Hidden, progress);
        if (!found && found.error().kind == Error::Kind::Cancelled)
            return found;
        if (found && !(*found)->all().empty() && 2 * std::ssize((*found)->unexplained()) <= changes &&
            (!best || (*found)->unexplained().size() < best->unexplained().size()))
            best = *found;
        if (best && best->unexplained().empty())
            break;
    }
    return best;
}

Result<Edits::Shared> Edits::since(const std::string& base, Causes::Shared causes, Secrecy secrecy,
                                   const Progress& progress) {
    const Result<edits::Versions> versions = edits::Versions::load(causes->unit(), base);
    if (!versions)
        return failure(versions.error());
    edits::EditTracer tracer(*causes, *versions, progress);
    if (!tracer.run())
        return cancellation();
    std::vector<Edit> found = tracer.takeEdits(secrecy);
    Prose caveat = edits::limitsOf(causes->unit(), *versions);
    return Shared(
        new Edits(std::move(causes), base, std::move(found), std::move(tracer.unexplained), std::move(caveat)));
}

} // namespace tfloupe
