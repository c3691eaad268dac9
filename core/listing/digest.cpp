#include "core/listing/digest.h"

#include "core/causes/headline.h"
#include "core/diff/changed_paths.h"
#include "core/listing/fingerprint.h"
#include "core/listing/order.h"
#include "core/listing/signature.h"
#include "core/system/parallel.h"

#include <algorithm>

namespace tfloupe {
namespace {

std::string subjectOfUpdate(const Entry& entry, const DiffTree& tree) {
    const std::vector<std::string> paths = changedPaths(entry, tree);
    return Prose::list(std::vector<Prose>(paths.begin(), paths.end()), 3).plain();
}

bool workOutAll(const Digest& digest, std::span<const EntryRef> entries, const Progress& progress) {
    return forEachInParallel(entries.size(), [&](std::size_t i) { digest.facts(entries[i]); }, progress);
}

} // namespace

EntryFacts Digest::workOutFacts(EntryRef ref) const {
    constexpr std::size_t textAllowance = std::size_t{16} * 1024;
    const Entry& entry = *ref.entry;
    const OfUnit& known = units_.at(ref.unit);
    const Change change = ref.unit->document().decode(entry);
    const DiffTree::Shared tree = ref.unit->diff(entry, change);
    EntryFacts facts{.signature = changeSignature(entry, *tree),
                     .reason = tree->problem().empty() ? shortReason(entry, *tree) : "its values cannot be read",
                     .isIdleDrift = known.drift.isIdle(entry, *tree),
                     .differences = noiseFactsOf(entry, *tree),
                     .assessment = known.assessor.assess(entry, change, *tree)};
    if (entry.isResource() && entry.action == Action::Update && !entry.isMoved() && !entry.importing)
        facts.subject = subjectOfUpdate(entry, *tree);
    if (facts.subject.empty())
        facts.subject = facts.reason;
    if (entry.action != Action::Delete && entry.action != Action::Forget)
        tree->root().forEachBelow([&](const Row& row) {
            facts.changesHidden |= row.prominent && (row.after.state == Side::State::Hidden || row.after.redacted ||
                                                     (row.holdsHidden && contains(row.step.name, hiddenText)));
        });
    // Equal rows may yet differ in their risks, as by the documents that they wait for.
    for (const Risk& risk : facts.assessment.risks)
        if (facts.signature != 0)
            facts.signature =
                combineHashes(facts.signature, std::hash<std::string>()(risk.summary.plain() + risk.reason));
    facts.labels = searchLabels(facts.assessment, facts.differences);
    if (use_ == Use::OneAnswer)
        return facts;
    facts.fingerprint = changeFingerprint(*ref.unit, entry, *tree);
    facts.text = SearchText::of(*tree);
    if (!entry.json.empty() &&
        facts.text->content.size() + facts.text->paths.size() > 2 * entry.json.size() + textAllowance)
        facts.text.reset();
    return facts;
}

Digest::Digest(Bundle::Shared bundle, RuleSet::Shared rules, Use use)
    : bundle_(std::move(bundle)), rules_(std::move(rules)), use_(use) {
    if (!rules_)
        rules_ = RuleSet::builtIn();
    for (const Unit::Shared& unit : bundle_->units)
        units_.try_emplace(unit.get(), *unit, rules_);
}

Result<Digest::Shared> Digest::build(Bundle::Shared bundle, const Progress& progress, RuleSet::Shared rules, Use use) {
    auto digest = std::make_shared<const Digest>(std::move(bundle), std::move(rules), use);
    std::vector<EntryRef> entries = digest->inListingOrder();
    std::erase_if(entries, [](EntryRef ref) { return isUneventful(*ref.entry); });
    if (!workOutAll(*digest, entries, progress))
        return cancellation();
    return digest;
}

bool Digest::prepareSearch(const Progress& progress) const {
    if (!isSearchPrepared_)
        isSearchPrepared_ = workOutAll(*this, allEntries(*bundle_), progress);
    return isSearchPrepared_;
}

bool Digest::traceCauses(const Progress& progress) const {
    const auto count = static_cast<double>(bundle_->units.size());
    double done = 0;
    for (const Unit::Shared& unit : bundle_->units) {
        const Progress stage = progress.stage(done / count, (done + 1) / count);
        ++done;
        const OfUnit& known = units_.at(unit.get());
        const Document::Format format = unit->document().format;
        if (format != Document::Format::PlanJson && format != Document::Format::PlanText)
            continue;
        const std::scoped_lock lock(tracing_);
        if (known.traced)
            continue;
        Result<Causes::Shared> causes = Causes::trace(unit, stage);
        if (!causes && causes.error().kind == Error::Kind::Cancelled)
            return false;
        if (causes) {
            known.inputs = Edits::byInputWithLines(*causes);
            known.blame.emplace(std::move(*causes));
        }
        known.traced = true;
    }
    return true;
}

Edits::Shared Digest::edits(const Unit& unit) const {
    const std::scoped_lock lock(choosingBase_);
    for (const Edits::Shared& edits : sinceBase_)
        if (&edits->causes()->unit() == &unit)
            return edits;
    return blame(unit) ? units_.at(&unit).inputs : nullptr;
}

Result<std::vector<Edits::Shared>> Digest::editsSince(const std::string& base, const Progress& progress) const {
    if (!traceCauses(progress.stage(0, 0.3)))
        return cancellation();
    std::vector<Causes::Shared> plans;
    for (const Unit::Shared& unit : bundle_->units)
        if (const Blame* known = blame(*unit))
            plans.push_back(known->causes());
    return Edits::ofEachSince(base, plans, Edits::Secrecy::Hidden, progress.stage(0.3, 1));
}

void Digest::useEdits(std::vector<Edits::Shared> edits) const {
    const std::scoped_lock lock(choosingBase_);
    sinceBase_ = std::move(edits);
}

const Blame* Digest::blame(const Unit& unit) const {
    const OfUnit& known = units_.at(&unit);
    return known.traced && known.blame ? &*known.blame : nullptr;
}

const std::vector<EntryRef>& Digest::inListingOrder() const {
    return inListingOrder_.get([this] {
        std::vector<EntryRef> entries = allEntries(*bundle_);
        std::ranges::sort(entries, listedBefore);
        return entries;
    });
}

const EntryFacts& Digest::facts(EntryRef ref) const {
    return units_.at(ref.unit).facts.at(ref.entry->id).get([&] { return workOutFacts(ref); });
}

std::string Digest::fingerprint(EntryRef ref) const {
    return use_ == Use::Browsing ? facts(ref).fingerprint
                                 : changeFingerprint(*ref.unit, *ref.entry, *ref.unit->diff(*ref.entry));
}

const std::vector<EntryRef>& Digest::withRisks() const {
    return withRisks_.get([this] {
        std::vector<EntryRef> found;
        std::ranges::copy_if(inListingOrder(), std::back_inserter(found),
                             [this](EntryRef ref) { return assessment(ref).worst() != nullptr; });
        return found;
    });
}

const Assessment& Digest::assessment(EntryRef ref) const {
    static const Assessment nothing;
    return assessor(*ref.unit).judges(*ref.entry) ? facts(ref).assessment : nothing;
}

bool Digest::matches(const Query& query, EntryRef ref) const {
    if (const std::optional<bool> settled = query.matches(*ref.entry))
        return *settled;
    if (use_ == Use::OneAnswer && !query.needsLabels())
        return query.matches(*ref.entry, SearchText::of(*ref.unit->diff(*ref.entry)));
    const EntryFacts& known = facts(ref);
    return known.text ? query.matches(*ref.entry, *known.text, known.labels)
                      : query.matches(*ref.entry, SearchText::of(*ref.unit->diff(*ref.entry)), known.labels);
}

bool Digest::mayBeNoise(EntryRef ref) const {
    if (ref.entry->action != Action::Update || assessment(ref).mustBeSeen())
        return false;
    // An update, or drift, may be why something is destroyed.
    const bool isDrift = ref.entry->section == Section::Drift;
    const Entry* planned = isDrift ? ref.unit->document().find(ref.entry->address) : ref.entry;
    const Blame* traced = blame(*ref.unit);
    const auto isBlamed = [&](const Entry& entry) { return traced && traced->leadsToDestroy(entry); };
    return !isBlamed(*ref.entry) && (!planned || (planned->action < Action::Forget && !isBlamed(*planned)));
}

Result<std::vector<EntryRef>> Digest::search(const Query& query, std::span<const EntryRef> entries,
                                             const Progress& progress) const {
    std::vector<EntryRef> found(entries.begin(), entries.end());
    const auto judge = [&](std::size_t i) {
        if (!matches(query, found[i]) && !(query.sparesRisks() && assessment(found[i]).worst()))
            found[i] = {};
    };
    if (query.empty())
        return found;
    // Once nothing is left to decode, one core is quick enough, and the window needs another to draw each keystroke.
    if (isSearchPrepared_)
        for (std::size_t i = 0; i < found.size() && !progress.cancelled(); ++i)
            judge(i);
    else
        forEachInParallel(found.size(), judge, progress);
    if (progress.cancelled())
        return cancellation();
    std::erase(found, EntryRef());
    return found;
}

std::vector<EntryRef> allEntries(const Bundle& bundle) {
    std::vector<EntryRef> entries;
    for (const Unit::Shared& unit : bundle.units)
        for (const Entry& entry : unit->document().entries)
            entries.push_back({unit.get(), &entry});
    return entries;
}

bool isUneventful(const Entry& entry) {
    return entry.section == Section::Resource && !entry.isChanged() && !entry.tainted && entry.deposed.empty();
}

} // namespace tfloupe
