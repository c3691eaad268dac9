#pragma once

#include "core/listing/digest.h"

namespace tfloupe {

enum class Grouping : std::uint8_t { Module, Action, Type, Cause, Change };

inline constexpr std::array allGroupings{Grouping::Module, Grouping::Action, Grouping::Type, Grouping::Cause,
                                         Grouping::Change};

/// "Module".
std::string_view titleOf(Grouping grouping);
/// "Changed outside Terraform".
std::string_view titleOf(Section section);

struct OutlineOptions {
    Grouping grouping = Grouping::Module;
    Query query;
    /// Resources with these actions are left out. `NoOp` stands for what is unchanged, which a state or a search
    /// shows all the same; a move or an import is not unchanged.
    std::set<Action> hiddenActions{Action::NoOp};
    NoiseFilters noise;
    /// Set it to list only what is not reviewed. It is called on the thread that builds the outline.
    std::function<bool(EntryRef)> isReviewed;
    /// Whether three or more identical changes become one node.
    bool fold = true;
};

struct OutlineNode {
    enum class Kind : std::uint8_t { Unit, Group, Section, Fold, Entry };

    Kind kind = Kind::Entry;
    /// Both are escaped for display. `aws_sqs_queue.jobs[…] × 40` and `same change: tags["Owner"]`; a section's
    /// title ends in its count.
    std::string title;
    std::string detail;
    /// The entry, or the first of the most destructive ones below.
    EntryRef ref;
    /// How many entries it stands for.
    std::size_t count = 1;
    /// The worst risk that needs review, of the entry or of all below.
    std::optional<Severity> risk;
    /// Null for the root.
    const OutlineNode* parent = nullptr;
    /// Its position among its parent's children.
    std::size_t row = 0;
    std::vector<OutlineNode> children;

    /// The entry, or all those below, in display order.
    std::vector<EntryRef> entries() const;
    /// Names the node in a later outline too, even of a reloaded file. An entry's is the same in every grouping.
    std::string key() const;
};

/// How many entries the options keep out of an outline, of those that match the query.
struct HiddenCounts {
    std::size_t byAction = 0;
    std::size_t reviewed = 0;
    /// By the filters that are on, together.
    std::size_t byNoise = 0;
    /// What each filter hides, or would hide, by itself. Indexed by `Noise`, and as `NoiseFilters::attributes`.
    std::array<std::size_t, allNoise.size()> byKind{};
    std::vector<std::size_t> byAttribute;
    /// Entries with a risk that are not listed, because the query asks for something else or they are reviewed.
    std::size_t withRisks = 0;
};

/// A bundle's entries as a tree: units if there are several, then groups of resources and the other sections, then
/// folds and entries. Immutable. It keeps its bundle alive.
class Outline {
public:
    using Shared = std::shared_ptr<const Outline>;

    Outline(Bundle::Shared bundle, OutlineNode root, HiddenCounts hidden, bool provisional);
    Outline(const Outline&) = delete;
    Outline& operator=(const Outline&) = delete;

    const Bundle::Shared& bundle() const { return bundle_; }
    /// Not itself shown.
    const OutlineNode& root() const { return root_; }
    const HiddenCounts& hidden() const { return hidden_; }
    /// Built without a digest: it has no reasons, folds or noise filtering, and only addresses were searched.
    bool isProvisional() const { return provisional_; }
    /// Null if the entry is not listed. Constant time.
    const OutlineNode* find(EntryRef ref) const;

private:
    void link(OutlineNode& node);

    Bundle::Shared bundle_;
    OutlineNode root_;
    HiddenCounts hidden_;
    bool provisional_;
    std::unordered_map<const Unit*, std::vector<const OutlineNode*>> byEntry_;
};

/// `digest` is of the same bundle, or null: then nothing is decoded. Grouping by cause and noise filters have it
/// trace the causes first. Fails only if cancelled.
Result<Outline::Shared> buildOutline(const Bundle::Shared& bundle, const Digest::Shared& digest,
                                     const OutlineOptions& options = {}, const Progress& progress = {});

} // namespace tfloupe
