#pragma once

#include "core/advice/advice.h"
#include "core/diagnosis/diagnosis.h"
#include "core/risk/risk.h"

// The `LessonSummary::id` of the built-in lesson that explains something, as resources/lessons.json has it. Empty if
// none does.
namespace tfloupe {

std::string_view lessonFor(Mark mark);
std::string_view lessonFor(RiskKind kind);
std::string_view lessonFor(FindingKind kind);
std::string_view lessonFor(Topic topic);
/// For a row of the entry's diff tree.
std::string_view lessonFor(const Unit& unit, const Entry& entry, const Row& row);
std::string_view lessonFor(const Entry& entry);

} // namespace tfloupe
