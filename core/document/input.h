#pragma once

#include "core/document/document.h"
#include "core/value/prose.h"

namespace tfloupe {

/// What the user handed over: states, or plans.
struct Input {
    /// Texts by their path in a binary plan.
    using PackedSource = std::map<std::string, std::string>;

    /// Not const, so that whoever gathers several can name them.
    std::vector<std::shared_ptr<Document>> documents;
    /// What the reader passed over or assumed.
    std::vector<Prose> notices;
    /// A unit failed or could not be read, so the counts may be short.
    bool lacksAPlan = false;
    /// The configuration that was planned, for the documents that came from a binary plan.
    std::map<const Document*, PackedSource> packedSources;

    /// Adds a notice, unless it is there.
    void note(Prose notice);
    void append(Input other);
};

struct InputOptions {
    /// The user agreed to run `terraform show` on a binary plan.
    bool mayRunTerraform = false;
    /// Where to run it. Empty: where the plan seems to have been made.
    std::string workingDirectory;
};

/// `path` is where the bytes came from, or empty for pasted text.
Result<Input> readInput(Bytes::Shared bytes, const std::string& path, const Progress& progress = {},
                        const InputOptions& options = {});

/// Files, and folders to search for plans or else states. `-` is standard input.
Result<Input> readInput(const std::vector<std::string>& paths, const Progress& progress = {},
                        const InputOptions& options = {});

} // namespace tfloupe
