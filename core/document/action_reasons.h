#pragma once

#include "core/document/entry.h"

namespace tfloupe {

struct ReasonWording {
    std::string_view reason;
    std::string_view brief;
    /// Follows "because".
    std::string_view clause;
};

/// The words for the reason that the plan gives. One newer than this program is shown by name.
ReasonWording wordingOf(const Entry& entry);

} // namespace tfloupe
