#pragma once

#include "core/listing/environments.h"
#include "core/listing/risk_survey.h"

// The verdict page, for the window and for reports.
namespace tfloupe {

struct OverviewLine {
    /// Where the line leads: the entry, or the first of `count` alike, and perhaps a row in it.
    EntryRef ref;
    Path path;
    /// An address, or `aws_sqs_queue.jobs[…] × 40`. Escaped for display.
    std::string title;
    Prose detail;
    std::size_t count = 1;
    bool mayHoldData = false;
    /// The title is a number of resources, and no address.
    bool isTally = false;
    /// What a tick on the line ticks. Only a line about a risk or a destruction takes in an entry that has one.
    std::vector<EntryRef> entries;
    /// Set in the sections about risks.
    std::optional<Risk> risk;
    /// Of a line about an edit: its position among those of its plan.
    std::optional<std::size_t> edit;
};

struct OverviewSection {
    /// In the order of the page.
    enum class Kind : std::uint8_t {
        Risks,
        Destroyed,
        FailedChecks,
        Tainted,
        Edits,
        Unexplained,
        Rest,
        Drift,
        IgnoreChanges,
        Waived,
        Unchecked
    };

    Kind kind = Kind::Destroyed;
    std::string title;
    std::vector<OverviewLine> lines;
    /// What all its lines stand for, and how much of that is on lines past the limit.
    std::size_t count = 0;
    std::size_t omitted = 0;
    /// What limits it, such as causes traced without the source. Mostly empty.
    Prose caveat;
};

struct OverviewOptions {
    /// Only the entries that match and are no noise. Neither has a say over risks.
    Query query;
    /// Of each section but those about risks.
    std::size_t mostLines = 50;
    NoiseFilters noise;
    /// Risks past it are not left out, but gathered by rule.
    std::size_t mostRiskLines = 200;
    /// Without them it is ready sooner, and lacks the sections on edits and on `ignore_changes`.
    bool withCauses = true;
};

/// It points into the bundle.
struct Overview {
    /// One sentence, which never says that a plan is safe. Empty for a state.
    Prose verdict;
    std::optional<Severity> worst;
    /// See `OverviewOptions::withCauses`.
    bool lacksCauses = false;
    /// Has no rows unless the bundle holds plans of like environments.
    EnvironmentMatrix environments;
    /// None is empty.
    std::vector<OverviewSection> sections;
    /// What was checked, and what was not.
    std::vector<Prose> scope;
};

/// Has the digest trace the causes first. Fails only if cancelled.
Result<Overview> buildOverview(const Digest& digest, const OverviewOptions& options = {},
                               const Progress& progress = {});

/// Those of `entries` that the query and the noise filters leave.
Result<std::vector<EntryRef>> entriesLeftBy(const Digest& digest, std::span<const EntryRef> entries, const Query& query,
                                            const NoiseFilters& noise, const Progress& progress = {});

} // namespace tfloupe
