#include "core/analysis/comparison.h"

#include "core/analysis/agreement.h"
#include "core/analysis/comparison_outcome.h"
#include "core/diff/headline.h"

#include <QFileInfo>

namespace tfloupe {
namespace {

using ComparedSides = std::vector<ComparedSide>;

bool takesPart(const Entry& entry, Comparison::Kind kind) {
    if (entry.section == Section::Variable || entry.section == Section::Deferred)
        return kind == Comparison::Kind::Plans;
    return (entry.section == Section::Resource && entry.mode != Mode::Ephemeral) || entry.section == Section::Output;
}

/// By entry id. Those that take no part are left empty.
ComparedSides decodeSides(const Document& document, Comparison::Kind kind, const Progress& progress) {
    ComparedSides sides(document.entries.size());
    for (const Entry& entry : document.entries) {
        if (progress.cancelled())
            break;
        if (takesPart(entry, kind))
            sides[entry.id] = {&entry, document.decode(entry)};
        if (entry.id % 256 == 0)
            progress.report(static_cast<double>(entry.id) / static_cast<double>(sides.size()));
    }
    return sides;
}

/// Stored objects by their type and their id, or all their values if they have none. Null where two are alike.
std::unordered_map<std::string, const Entry*> byIdentity(const ComparedSides& sides) {
    std::unordered_map<std::string, const Entry*> objects;
    for (const auto& [entry, change] : sides) {
        if (!entry || !entry->isResource() || entry->mode != Mode::Managed || !entry->deposed.empty())
            continue;
        const std::string_view id = objectId(change.after);
        const std::string identity =
            id.empty() ? fmt::format("{}#{}", entry->type, change.after.hash()) : fmt::format("{} {}", entry->type, id);
        if (const auto [found, isNew] = objects.try_emplace(identity, entry); !isNew)
            found->second = nullptr;
    }
    return objects;
}

/// For each entry on the right, its counterpart on the left, or null.
std::vector<const Entry*> counterparts(const Document& left, const ComparedSides& leftSides,
                                       const ComparedSides& rightSides, Comparison::Kind kind) {
    std::vector<const Entry*> paired(rightSides.size());
    std::vector<bool> taken(leftSides.size());
    const auto pair = [&](const Entry* from, const Entry* to) {
        if (from && to && !taken[from->id] && !paired[to->id]) {
            paired[to->id] = from;
            taken[from->id] = true;
        }
    };
    // An object is followed wherever it moved, even to an address that another object had.
    if (kind == Comparison::Kind::States) {
        const auto earlier = byIdentity(leftSides);
        for (const auto& [identity, entry] : byIdentity(rightSides))
            if (const auto found = earlier.find(identity); found != earlier.end())
                pair(found->second, entry);
    }
    for (const auto& [entry, change] : rightSides)
        if (entry)
            pair(left.find(entry->address, entry->section, entry->deposed), entry);
    return paired;
}

/// A plan lists neither the data that it has read nor what `-target` left out, and console text only what changes.
bool isBeyondPlan(const Document& plan, const Entry& entry) {
    if (plan.format == Document::Format::PlanText)
        return !entry.isChanged() && entry.deposed.empty();
    return entry.mode == Mode::Data || plan.priorState().find(entry.address, entry.section, entry.deposed);
}

Result<Document::Shared> compareDocuments(const Document& left, const Document& right, Comparison::Kind kind,
                                          const Progress& progress) {
    const ComparedSides leftSides = decodeSides(left, kind, progress.stage(0, 0.4));
    const ComparedSides rightSides = decodeSides(right, kind, progress.stage(0.4, 0.8));
    if (progress.cancelled())
        return cancellation();
    const std::vector<const Entry*> paired = counterparts(left, leftSides, rightSides, kind);
    const auto judge = kind == Comparison::Kind::States  ? compareStored
                       : kind == Comparison::Kind::Plans ? comparePlanned
                                                         : compareApplied;
    const auto isUnlisted = [&](const Document& other, const Entry& entry) {
        return kind == Comparison::Kind::PlanAndState
                   ? !other.isState() && isBeyondPlan(other, entry)
                   : other.format == Document::Format::PlanText && !entry.isChanged();
    };

    auto document = std::make_shared<Document>();
    document->format = Document::Format::Comparison;
    document->name = right.name.empty() ? left.name : right.name;
    std::vector<bool> isPaired(leftSides.size());
    for (const ComparedSide& side : rightSides) {
        if (progress.cancelled())
            return cancellation();
        if (const Entry* from = side.entry ? paired[side.entry->id] : nullptr) {
            isPaired[from->id] = true;
            document->add(judge(leftSides[from->id], side));
        } else if (side.entry && !isUnlisted(left, *side.entry)) {
            document->add(judge({}, side));
        }
    }
    for (const ComparedSide& side : leftSides)
        if (side.entry && !isPaired[side.entry->id] && !isUnlisted(right, *side.entry))
            document->add(judge(side, {}));
    progress.report(1);
    return document;
}

std::string columnTitle(const Bundle& bundle, std::string_view fallback, bool withFolder) {
    const Document& document = bundle.units.front()->document();
    const QFileInfo file(QString::fromStdString(document.path));
    std::string title = (withFolder ? file.filePath() : file.fileName()).toStdString();
    if (title.empty() || title == "-" || bundle.units.size() > 1)
        title = fallback;
    if (const Value serial = document.member("serial"); serial.isNumber())
        title += fmt::format(" (serial {})", serial.text());
    return printable(title);
}

void addTitles(Comparison& comparison, const Bundle& left, const Bundle& right) {
    const bool mixed = comparison.kind == Comparison::Kind::PlanAndState;
    for (const bool withFolder : {false, true})
        if (comparison.beforeTitle == comparison.afterTitle) {
            comparison.beforeTitle = columnTitle(left, mixed ? "Planned" : "First", withFolder);
            comparison.afterTitle = columnTitle(right, mixed ? "In the state" : "Second", withFolder);
        }
}

void addComparisonNotices(std::vector<Prose>& notices, const Document& left, const Document& right) {
    const Value lineages[] = {left.member("lineage"), right.member("lineage")};
    const auto serial = [](const Document& state) {
        return QByteArray::fromStdString(state.member("serial").text()).toULongLong();
    };
    if (lineages[0].isString() && lineages[1].isString()) {
        if (lineages[0] != lineages[1])
            notices.emplace_back("These states have different lineages, so neither is a later version of the other. "
                                 "Check that they come from the same workspace.");
        else if (serial(left) > serial(right))
            notices.emplace_back("The first state is the newer one, so what shows as gone was in fact added. Swap them "
                                 "to read forwards.");
    }
    if (left.format == Document::Format::PlanText || right.format == Document::Format::PlanText)
        notices.emplace_back("Console text leaves out unchanged and sensitive values, so only what it shows is "
                             "compared. Use the plan's JSON to compare everything.");
    for (const Document* document : {&left, &right})
        std::ranges::move(cautionsAbout(*document), std::back_inserter(notices));
}

using UnitPair = std::pair<const Unit*, const Unit*>;

/// Either may be null.
std::vector<UnitPair> pairUnits(const Bundle& left, const Bundle& right) {
    if (left.units.size() == 1 && right.units.size() == 1)
        return {{left.units.front().get(), right.units.front().get()}};
    std::multimap<std::string_view, const Unit*> unpaired;
    for (const Unit::Shared& unit : left.units)
        unpaired.emplace(unit->document().name, unit.get());
    std::vector<UnitPair> pairs;
    for (const Unit::Shared& unit : right.units) {
        const auto [first, end] = unpaired.equal_range(unit->document().name);
        pairs.emplace_back(first == end ? nullptr : unpaired.extract(first).mapped(), unit.get());
    }
    for (const auto& [name, unit] : unpaired)
        pairs.emplace_back(unit, nullptr);
    return pairs;
}

Result<Comparison::Kind> kindOfComparison(const Bundle& left, const Bundle& right) {
    for (const Bundle* bundle : {&left, &right})
        if (bundle->units.empty() || bundle->units.front()->document().format == Document::Format::Comparison)
            return failure("Only plans and states can be compared. Open one of the two files on its own first.");
    if (left.units.front()->document().isState())
        return Comparison::Kind::States;
    if (!right.units.front()->document().isState())
        return Comparison::Kind::Plans;
    if (left.units.size() > 1)
        return failure("A state belongs to one plan, and this input holds {}. Give that plan alone.",
                       left.units.size());
    return Comparison::Kind::PlanAndState;
}

} // namespace

Result<Comparison> compare(const Bundle& first, const Bundle& second, const Progress& progress) {
    const auto isState = [](const Bundle& bundle) {
        return !bundle.units.empty() && bundle.units.front()->document().isState();
    };
    if (isState(first) && !isState(second))
        return compare(second, first, progress);
    const Result<Comparison::Kind> kind = kindOfComparison(first, second);
    if (!kind)
        return failure(kind.error());

    Comparison comparison{.kind = *kind};
    auto bundle = std::make_shared<Bundle>();
    const Document::Shared nothing = std::make_shared<Document>();
    const std::vector<UnitPair> pairs = pairUnits(first, second);
    for (const auto& [left, right] : pairs) {
        const std::vector inputs{left ? left->sharedDocument() : nothing, right ? right->sharedDocument() : nothing};
        const double share = 1.0 / static_cast<double>(pairs.size());
        const double done = share * static_cast<double>(bundle->units.size());
        const Result<Document::Shared> document =
            compareDocuments(*inputs[0], *inputs[1], *kind, progress.stage(done, done + share));
        if (!document)
            return failure(document.error());
        comparison.differs |= std::ranges::any_of(
            (*document)->entries, [](const Entry& entry) { return entry.isChanged() && entry.action != Action::Read; });
        addComparisonNotices(bundle->notices, *inputs[0], *inputs[1]);
        const Unit& described = left && (!right || !right->schemas().user()) ? *left : *right;
        // The source knows secrets that neither input marks.
        const auto source = left && left->source() ? left->source() : right ? right->source() : nullptr;
        bundle->units.push_back(std::make_shared<Unit>(*document, described.schemas(), source, inputs));
    }
    for (const Bundle* input : {&first, &second})
        std::ranges::copy(input->notices, std::back_inserter(bundle->notices));
    comparison.bundle = std::move(bundle);
    addTitles(comparison, first, second);
    return comparison;
}

} // namespace tfloupe
