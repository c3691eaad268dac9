#pragma once

#include "core/value/progress.h"

namespace tfloupe {

/// Calls `work(i)` for each `i` below `count`, on all cores, roughly in order. Only the calling thread uses
/// `progress`. False if it was cancelled.
bool forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work, const Progress& progress = {});

} // namespace tfloupe
