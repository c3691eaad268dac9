#pragma once

#include "core/document/document.h"

namespace tfloupe {

/// Indexes one JSON plan or state in a single pass, decoding no attribute. `json` lies within `bytes`.
Result<std::shared_ptr<Document>> indexJson(Bytes::Shared bytes, std::string_view json, const Progress& progress = {});

} // namespace tfloupe
