#pragma once

#include "core/lesson/lesson.h"

namespace tfloupe {

/// Tests what a lesson says of a view: `action: replace`, `after: '"x"'` and so on. Gives what the recording has
/// instead, or nothing if all of it is true. Fails if a claim makes no sense.
Result<std::optional<std::string>> contradiction(const Value& claims, const LessonView& view);

} // namespace tfloupe
