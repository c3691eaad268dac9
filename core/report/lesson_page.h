#pragma once

#include "core/lesson/lesson.h"

namespace tfloupe {

/// The whole lesson as one web page, with its plans. An answer shows once a choice is made.
std::string lessonPage(const Lesson& lesson);

} // namespace tfloupe
