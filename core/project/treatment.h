#pragma once

#include "core/project/history.h"
#include "core/run/replan.h"

#include <algorithm>

namespace tfloupe {

/// One step of a finding that is an edit.
struct Cure {
    const Finding* finding = nullptr;
    const NextStep* step = nullptr;

    friend auto operator<=>(const Cure&, const Cure&) = default;
};

/// What "Fix all" takes unasked. A finding that is folded under a root with a cure at the cause needs none.
std::vector<Cure> safeCuresOf(const Diagnosis& diagnosis);

/// The cures of one diagnosis that are in the user's files. They can be added and taken out in any order, since the
/// files are always made anew from the text that was planned. It refers to the diagnosis, which must outlive it.
class Treatment {
public:
    bool has(Cure cure) const { return std::ranges::binary_search(added_, cure); }
    const std::vector<Cure>& added() const { return added_; }
    /// From the files as they were planned to the files as they are.
    const std::vector<SourceEdit>& edits() const { return edits_; }

    /// What the cures change, as `diffOf` gives it.
    static Result<std::string> diffOf(std::span<const Cure> cures);
    /// Each writes every file or none, and refuses a file that someone else has changed.
    Result<void> add(std::span<const Cure> cures);
    Result<void> remove(Cure cure);

    struct Trial {
        std::vector<SourceEdit> edits;
        Value variables;
    };
    /// For a `Replan`: what gives a scratch copy of the unit these cures and those that were added.
    Result<Trial> trialOf(const Unit& unit, std::span<const Cure> cures) const;

private:
    Result<void> become(std::vector<Cure> cures);

    /// Sorted.
    std::vector<Cure> added_;
    std::vector<SourceEdit> edits_;
};

/// Takes back all of the edits, or none.
Result<void> undoEdits(std::span<const SourceEdit> edits);

/// Plans a scratch copy with some cures of one unit. Prepare, show the user, ask, and only then run.
class CureTrial {
public:
    struct Outcome {
        enum class Kind : std::uint8_t { Cured, AfterApply, NotCured, Failed };

        Kind kind = Kind::Failed;
        Prose sentence;
        PlanDelta delta;
        /// Terraform's own words, with secrets hidden.
        std::string errors;
    };

    static Result<CureTrial> prepare(const Treatment& treatment, std::vector<Cure> cures);

    std::vector<Invocation> commands() const { return replan_.commands(); }
    std::vector<Prose> description() const {
        return replan_.description(cures_.size() == 1 ? "the cure" : "the cures");
    }
    /// Blocks, so call it off the UI thread. An error means that Terraform could not be run, or was cancelled.
    Result<Outcome> run(const Progress& progress, const LineListener& listener) const;

private:
    explicit CureTrial(Replan replan) : replan_(std::move(replan)) {}

    Replan replan_;
    std::vector<Cure> cures_;
    std::vector<SourceEdit> edits_;
};

} // namespace tfloupe
