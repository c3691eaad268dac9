#pragma once

#include "core/document/document.h"

namespace tfloupe {

/// `Checked` is for a part of a document that was indexed whole.
enum class Nesting : std::uint8_t { Unchecked, Checked };

/// Indexes one JSON plan or state in a single pass, decoding no attribute. `json` lies within `bytes`.
Result<std::shared_ptr<Document>> indexJson(Bytes::Shared bytes, std::string_view json, const Progress& progress = {},
                                            Nesting nesting = Nesting::Unchecked);

} // namespace tfloupe
