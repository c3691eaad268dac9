#pragma once

#include "core/risk/subject.h"

namespace tfloupe::risk {

/// Applies the rules that go by an attribute's name, but for those on policies.
void compareSettings(const Subject& subject, std::vector<Alarm>& alarms);

} // namespace tfloupe::risk
