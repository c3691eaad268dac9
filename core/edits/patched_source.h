#pragma once

#include "core/edits/versions.h"

#include <deque>

namespace tfloupe::edits {

/// One version of the source, with at most one change made in it: the base with that edit alone, or today's source
/// without it. What an edited expression names and this version lacks is taken from the other.
class PatchedSource : public Externals {
public:
    /// `swapped` holds the folder and name of each module call whose `source` or `version` was edited.
    using Calls = std::set<std::pair<std::string, std::string>>;
    PatchedSource(const Versions& versions, const Calls& swapped, Version start, const SourceChange* change);

    const SourceModule* module(const ModulePath& path) const override;
    const SourceBlock* block(const ModuleInstance& scope, const std::string& name) const override;
    Located<hcl::Argument> local(const ModuleInstance& scope, const std::string& name) const override;
    std::vector<std::string> outputNames(const Scope& scope) const override;
    RootInput rootInput(const std::string& name) const override;
    const Folder* folder() const override;

    /// The block is in force here, and not merely borrowed for a reference.
    bool declares(const Scope& scope, const std::string& name) const;
    Version start() const { return start_; }

private:
    class Files : public Folder {
    public:
        explicit Files(const PatchedSource& source) : source_(source) {}
        Listing list(const std::string& directory) const override;
        Result<std::string> read(const std::string& path) const override;

    private:
        const PatchedSource& source_;
    };

    void apply(const SourceDelta& patch);
    const SourceModule* counterpartOf(const SourceModule* module) const;
    const SourceDelta* patchOf(SourceDelta::Target target) const;

    const Versions& versions_;
    const Calls& swapped_;
    Version start_;
    const SourceChange* change_;
    Files files_{*this};
    /// By folder and name. A block without parts is gone.
    std::map<std::pair<std::string, std::string>, SourceBlock> blocks_;
    std::map<std::pair<std::string, std::string>, Located<hcl::Argument>> locals_;
    std::deque<hcl::Block> copies_;
};

} // namespace tfloupe::edits
