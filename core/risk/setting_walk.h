#pragma once

#include "core/risk/subject.h"

namespace tfloupe::risk {

/// An attribute that differs, and that has rules.
struct ChangedSetting {
    Path path;
    const Attribute* attribute = nullptr;
    Value before;
    Value after;
    /// The objects that hold it. Either may be absent.
    Value holderBefore;
    Value holderAfter;
    /// It is part of something that did not exist.
    bool isNew = false;
};

/// Each before those within it.
std::vector<ChangedSetting> changedSettings(const Subject& subject);

/// Some rule goes by the name of one of its attributes.
bool hasKnownAttribute(const Subject& subject);

} // namespace tfloupe::risk
