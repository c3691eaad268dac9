#pragma once

#include "core/risk/setting_walk.h"

// One rule, held against one changed setting.
namespace tfloupe::risk {

/// What the rule finds, in words that follow the attribute's name. Empty if it finds nothing.
Prose judgeSetting(const RuleSet& rules, const NameMatch& fit, const ChangedSetting& setting);

/// Of switches and levels: it has a place for both values, so no later rule knows better.
bool knowsValues(const NameMatch& fit, const ChangedSetting& setting);

/// Some value after would be a finding.
bool canGetWorse(const NameMatch& fit, const ChangedSetting& setting);

} // namespace tfloupe::risk
