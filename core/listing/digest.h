#pragma once

#include "core/bundle/bundle.h"
#include "core/causes/blame.h"
#include "core/edits/edits.h"
#include "core/listing/drift.h"
#include "core/risk/assessor.h"
#include "core/search/noise.h"
#include "core/search/query.h"

#include <atomic>

namespace tfloupe {

/// What lists need to know of one entry's rows, in a fraction of their memory. It holds no secret.
struct EntryFacts {
    /// See `changeSignature`.
    std::size_t signature = 0;
    /// See `changeFingerprint`. Ask the digest, which may not have kept it.
    std::string fingerprint;
    /// As `shortReason`.
    std::string reason;
    /// The same, but it names the attributes of an update however many they are.
    std::string subject;
    /// Some of what changes is hidden, so changes with one signature or fingerprint may yet differ.
    bool changesHidden = false;
    /// Drift that no change reads or undoes, which Terraform itself does not show.
    bool isIdleDrift = false;
    std::vector<NoiseFacts> differences;
    Assessment assessment;
    /// See `searchLabels`.
    std::string labels;
    /// Left out of a single answer, and where strings unpack to far more than the file holds.
    std::optional<SearchText> text;
};

/// The facts of every entry in a bundle. Each is worked out once, on first use, from any thread: cancelled work is
/// not lost.
class Digest {
public:
    using Shared = std::shared_ptr<const Digest>;

    /// For one answer, nothing is kept that only makes ticks and later searches quick.
    enum class Use : std::uint8_t { Browsing, OneAnswer };

    /// Does no work yet. With no `rules`, the built-in ones.
    explicit Digest(Bundle::Shared bundle, RuleSet::Shared rules = {}, Use use = Use::Browsing);
    /// With all worked out that an outline needs while nothing is searched for.
    static Result<Shared> build(Bundle::Shared bundle, const Progress& progress = {}, RuleSet::Shared rules = {},
                                Use use = Use::Browsing);
    /// Works out the rest, so that the first search is as quick as the later ones. False if cancelled.
    bool prepareSearch(const Progress& progress = {}) const;

    /// Traces each plan's causes, unless that is done. Outlines built afterwards say what each change follows.
    /// False if cancelled.
    bool traceCauses(const Progress& progress = {}) const;
    /// Null until then, and for what is not a plan. Never waits.
    const Blame* blame(const Unit& unit) const;
    /// The plan's edits since the base in use, or else its inputs. Null as long as `blame` is.
    Edits::Shared edits(const Unit& unit) const;
    /// The edits since `base` of each plan that has its source. Traces the causes first.
    Result<std::vector<Edits::Shared>> editsSince(const std::string& base, const Progress& progress = {}) const;
    /// From now on these are what `edits` gives. With none, it gives the inputs again.
    void useEdits(std::vector<Edits::Shared> edits) const;

    const Bundle& bundle() const { return *bundle_; }
    const RuleSet& rules() const { return *rules_; }
    const Assessor& assessor(const Unit& unit) const { return units_.at(&unit).assessor; }
    /// Every entry, sorted by `listedBefore`. Lists filter this, and so need not sort.
    const std::vector<EntryRef>& inListingOrder() const;
    const EntryFacts& facts(EntryRef ref) const;
    std::string fingerprint(EntryRef ref) const;
    /// Those with a risk that needs review, in listing order.
    const std::vector<EntryRef>& withRisks() const;
    /// Decodes nothing for an entry that cannot have a risk.
    const Assessment& assessment(EntryRef ref) const;
    bool matches(const Query& query, EntryRef ref) const;
    /// An update that a noise filter may hide: it has no risk, and nothing is destroyed because of it.
    bool mayBeNoise(EntryRef ref) const;
    /// Those of `entries` that match, in their order. A query that only rules things out keeps what has a risk.
    Result<std::vector<EntryRef>> search(const Query& query, std::span<const EntryRef> entries,
                                         const Progress& progress = {}) const;

private:
    struct OfUnit {
        OfUnit(const Unit& unit, const RuleSet::Shared& rules)
            : assessor(unit, rules), drift(unit), facts(unit.document().entries.size()) {}

        Assessor assessor;
        DriftRelevance drift;
        std::vector<Lazy<EntryFacts>> facts;
        mutable std::optional<Blame> blame;
        mutable Edits::Shared inputs;
        mutable std::atomic<bool> traced = false;
    };

    EntryFacts workOutFacts(EntryRef ref) const;

    Bundle::Shared bundle_;
    RuleSet::Shared rules_;
    Use use_;
    std::unordered_map<const Unit*, OfUnit> units_;
    Lazy<std::vector<EntryRef>> withRisks_;
    Lazy<std::vector<EntryRef>> inListingOrder_;
    mutable std::atomic<bool> isSearchPrepared_ = false;
    mutable std::mutex tracing_;
    mutable std::mutex choosingBase_;
    mutable std::vector<Edits::Shared> sinceBase_;
};

/// In the order of the input.
std::vector<EntryRef> allEntries(const Bundle& bundle);

/// A current resource of which there is nothing to say.
bool isUneventful(const Entry& entry);

} // namespace tfloupe
