#include "core/listing/outline.h"

#include "core/listing/grouping.h"
#include "core/listing/order.h"

#include <algorithm>

namespace tfloupe {
namespace {

bool isHiddenByAction(EntryRef ref, const OutlineOptions& options) {
    const Entry& entry = *ref.entry;
    if (!options.hiddenActions.contains(entry.action) || ref.unit->document().isState())
        return false;
    if (entry.action != Action::NoOp)
        return entry.section == Section::Resource;
    const bool unchanged = isUneventful(entry) || entry.section == Section::Output;
    return unchanged && !options.query.seeksSomething();
}

void dropNoise(std::vector<EntryRef>& entries, const Digest& digest, const NoiseFilters& noise, HiddenCounts& hidden) {
    std::vector<std::pair<NoiseFilters, std::size_t*>> tallies;
    for (const Noise kind : allNoise)
        tallies.emplace_back(NoiseFilters{.kinds = {kind}}, &hidden.byKind.at(static_cast<std::size_t>(kind)));
    for (std::size_t i = 0; i < noise.attributes.size(); ++i)
        tallies.emplace_back(NoiseFilters{.attributes = {noise.attributes[i]}}, &hidden.byAttribute[i]);
    hidden.byNoise = std::erase_if(entries, [&](EntryRef ref) {
        if (!digest.mayBeNoise(ref))
            return false;
        const std::vector<NoiseFacts>& differences = digest.facts(ref).differences;
        for (const auto& [alone, count] : tallies)
            *count += alone.hidesAll(differences);
        return noise.hidesAll(differences);
    });
}

Result<std::vector<EntryRef>> entriesToList(const Bundle& bundle, const Digest* digest, const OutlineOptions& options,
                                            HiddenCounts& hidden, const Progress& progress) {
    Result<std::vector<EntryRef>> entries =
        digest ? digest->search(options.query, digest->inListingOrder(), progress) : allEntries(bundle);
    if (!entries)
        return entries;
    if (!digest)
        std::erase_if(*entries, [&](EntryRef ref) { return !options.query.matches(*ref.entry, {}); });
    hidden.byAction = std::erase_if(*entries, [&](EntryRef ref) {
        return isHiddenByAction(ref, options) && !(digest && digest->assessment(ref).worst());
    });
    if (digest)
        dropNoise(*entries, *digest, options.noise, hidden);
    else
        std::ranges::sort(*entries, listedBefore);
    if (options.isReviewed)
        hidden.reviewed = std::erase_if(*entries, options.isReviewed);
    if (digest)
        hidden.withRisks = std::ranges::count_if(digest->withRisks(), [&](EntryRef ref) {
            return !(options.query.sparesRisks() || digest->matches(options.query, ref)) ||
                   (options.isReviewed && options.isReviewed(ref));
        });
    return entries;
}

void collectOutlineEntries(const OutlineNode& node, std::vector<EntryRef>& entries) {
    if (node.kind == OutlineNode::Kind::Entry)
        entries.push_back(node.ref);
    for (const OutlineNode& child : node.children)
        collectOutlineEntries(child, entries);
}

} // namespace

std::string_view titleOf(Grouping grouping) {
    constexpr std::array<std::string_view, allGroupings.size()> titles{"Module", "Action", "Type", "Cause", "Change"};
    return titles.at(static_cast<std::size_t>(grouping));
}

std::string_view titleOf(Section section) {
    constexpr std::array<std::string_view, 7> titles{"Resources", "Deferred",  "Actions", "Changed outside Terraform",
                                                     "Outputs",   "Variables", "Checks"};
    return titles.at(static_cast<std::size_t>(section));
}

std::vector<EntryRef> OutlineNode::entries() const {
    std::vector<EntryRef> found;
    found.reserve(count);
    collectOutlineEntries(*this, found);
    return found;
}

std::string OutlineNode::key() const {
    if (!parent)
        return "";
    const std::string& unit = ref.unit->document().name;
    const std::string_view section = titleOf(ref.entry->section);
    if (kind == Kind::Entry || kind == Kind::Fold)
        return fmt::format("{}\n{}\n{}\n{}{}", unit, section, ref.entry->address, ref.entry->deposed,
                           kind == Kind::Fold ? "\nfold" : "");
    return kind == Kind::Unit ? unit : fmt::format("{}\n{}", unit, kind == Kind::Section ? section : title);
}

Outline::Outline(Bundle::Shared bundle, OutlineNode root, HiddenCounts hidden, bool provisional)
    : bundle_(std::move(bundle)), root_(std::move(root)), hidden_(std::move(hidden)), provisional_(provisional) {
    for (const Unit::Shared& unit : bundle_->units)
        byEntry_[unit.get()].resize(unit->document().entries.size());
    link(root_);
}

void Outline::link(OutlineNode& node) {
    if (node.kind == OutlineNode::Kind::Entry)
        byEntry_.at(node.ref.unit).at(node.ref.entry->id) = &node;
    for (std::size_t row = 0; row < node.children.size(); ++row) {
        node.children[row].parent = &node;
        node.children[row].row = row;
        link(node.children[row]);
    }
}

const OutlineNode* Outline::find(EntryRef ref) const {
    const auto unit = byEntry_.find(ref.unit);
    return unit == byEntry_.end() || !ref ? nullptr : unit->second.at(ref.entry->id);
}

Result<Outline::Shared> buildOutline(const Bundle::Shared& bundle, const Digest::Shared& digest,
                                     const OutlineOptions& options, const Progress& progress) {
    const bool needsCauses = options.grouping == Grouping::Cause || !options.noise.empty();
    if (digest && needsCauses && !digest->traceCauses(progress))
        return cancellation();
    HiddenCounts hidden{.byAttribute = std::vector<std::size_t>(options.noise.attributes.size())};
    const Result<std::vector<EntryRef>> entries = entriesToList(*bundle, digest.get(), options, hidden, progress);
    if (!entries)
        return failure(entries.error());

    std::unordered_map<const Unit*, std::vector<EntryRef>> byUnit;
    for (const EntryRef ref : *entries)
        byUnit[ref.unit].push_back(ref);
    std::vector<OutlineNode> top;
    for (const Unit::Shared& unit : bundle->units) {
        std::vector<OutlineNode> nodes = groupEntries(byUnit[unit.get()], digest.get(), options, progress);
        if (progress.cancelled())
            return cancellation();
        if (nodes.empty())
            continue;
        if (bundle->units.size() == 1) {
            top = std::move(nodes);
            continue;
        }
        Counts counts;
        counts.add(unit->document());
        top.push_back(parentNode(OutlineNode::Kind::Unit, printable(unit->document().name), std::move(nodes)));
        top.back().detail = counts.summaryLine();
    }
    return std::make_shared<const Outline>(bundle, parentNode(OutlineNode::Kind::Group, "", std::move(top)),
                                           std::move(hidden), digest == nullptr);
}

} // namespace tfloupe
