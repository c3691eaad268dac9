#pragma once

#include "core/listing/overview.h"

// The lines of the overview's sections, before they are cut to length.
namespace tfloupe {

using IsChosen = std::function<bool(EntryRef)>;

/// The address, or `aws_sqs_queue.jobs[…] × 40`.
std::string titleOfAlike(const Entry& first, std::size_t count);

/// The sentence at the head of the page.
Prose verdictOn(const Bundle& bundle, const RiskSurvey& survey, const EnvironmentMatrix& environments);

/// Instances of a block that share a finding share a line. Past `mostLines`, all findings of one rule do.
std::vector<OverviewLine> riskLines(std::span<const FoundRisk> risks, std::size_t mostLines);

/// The edits of one plan that lead to other changes. Each line's `entries` are all that its edit changes.
std::vector<OverviewLine> editLines(const Digest& digest, const Unit& unit, const IsChosen& isChosen);
/// With a base, the changes that no edit explains.
std::vector<OverviewLine> unexplainedLines(const Digest& digest, const Unit& unit, const IsChosen& isChosen);
/// Names the base, the edits that change nothing, and what limits the answers.
Prose remarkOnEdits(const Edits& edits);

} // namespace tfloupe
