#pragma once

#include "core/document/document.h"
#include "core/value/prose.h"

namespace tfloupe {

/// What the user handed over: one state, or one plan or several.
struct Input {
    std::vector<Document::Shared> documents;
    /// What the reader passed over or assumed.
    std::vector<Prose> notices;
};

/// `path` is where the bytes came from, or empty for pasted text.
Result<Input> readInput(Bytes::Shared bytes, const std::string& path, const Progress& progress = {});

/// `-` is standard input.
Result<Input> readInput(const std::vector<std::string>& paths, const Progress& progress = {});

} // namespace tfloupe
