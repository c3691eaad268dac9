#pragma once

#include "core/document/document.h"

namespace tfloupe {

/// The members and resources of a large plan, indexed on all cores. Null if it was cancelled, and for anything small,
/// unusual or damaged: reading that from end to end gives the same index, or tells what is wrong.
std::shared_ptr<Document> indexLargePlan(const Bytes::Shared& bytes, std::string_view json, const Progress& progress);

} // namespace tfloupe
