#include "core/edits/patched_source.h"

#include "core/edits/line_diff.h"

#include <algorithm>

namespace tfloupe::edits {

PatchedSource::PatchedSource(const Versions& versions, const Calls& swapped, Version start, const SourceChange* change)
    : versions_(versions), swapped_(swapped), start_(start), change_(change) {
    for (const SourceDelta& patch : change ? std::span(change->patches) : std::span<const SourceDelta>())
        apply(patch);
}

void PatchedSource::apply(const SourceDelta& patch) {
    using enum SourceDelta::Target;
    const Version end = opposite(start_);
    if (patch.target == Local)
        locals_[{patch.directory, patch.names[end]}] = {patch.files[end], patch.arguments[end]};
    if (patch.target > NestedBlock)
        return;
    const auto declaredIn = [&](Version version) {
        const SourceBlock* block = findDeclaration(*versions_.moduleIn(version, patch.directory), patch.names[version]);
        return block ? *block : SourceBlock();
    };
    // A rename comes first among its patches.
    const bool isRenamed = change_->patches[0].target == Name && change_->patches[0].names == patch.names;
    if (patch.target == Name)
        blocks_[{patch.directory, patch.names[start_]}] = {};
    SourceBlock& declaration = blocks_
                                   .try_emplace({patch.directory, patch.names[isRenamed ? end : start_]},
                                                declaredIn(patch.target == Declaration ? end : start_))
                                   .first->second;
    if (patch.target == Name || patch.target == Declaration)
        return;

    Located<hcl::Block>& part = declaration.parts.at(patch.part);
    hcl::Block* body = &copies_.emplace_back(*part);
    part.node = body;
    for (const Both<std::size_t>& step :
         std::span(patch.way).first(patch.way.size() - (patch.target == NestedBlock ? 1 : 0)))
        body = &body->blocks.at(step[start_]);
    if (patch.target == Argument) {
        std::erase_if(body->arguments, [&](const hcl::Argument& each) { return each.name == patch.argumentName(); });
        if (patch.arguments[end])
            body->arguments.push_back(*patch.arguments[end]);
    } else if (patch.blocks[end]) {
        body->blocks.insert(body->blocks.begin() +
                                static_cast<std::ptrdiff_t>(std::min(patch.way.back()[end], body->blocks.size())),
                            *patch.blocks[end]);
    } else {
        body->blocks.erase(body->blocks.begin() + static_cast<std::ptrdiff_t>(patch.way.back()[start_]));
    }
}

const SourceDelta* PatchedSource::patchOf(SourceDelta::Target target) const {
    return change_ && change_->patches[0].target == target ? &change_->patches[0] : nullptr;
}

const SourceModule* PatchedSource::counterpartOf(const SourceModule* module) const {
    return module && change_ && !module->isDownloaded ? versions_.moduleIn(opposite(start_), module->directory)
                                                      : nullptr;
}

const SourceModule* PatchedSource::module(const ModulePath& path) const {
    const SourceModule* module = &versions_.trees[start_]->root();
    const SourceDelta* own = patchOf(SourceDelta::Target::Argument);
    Version from = start_;
    bool isSwapped = false;
    ModulePath prefix;
    for (const ModuleStep& step : path) {
        prefix.push_back(step);
        const std::string call = "module." + step.name;
        isSwapped = isSwapped || swapped_.contains({module->directory, call});
        if (own && own->swapsModule() && own->directory == module->directory && own->names[start_] == call)
            from = opposite(start_);
        module = versions_.trees[from]->module(prefix);
        // The base's own download counts only where the two versions ask for different ones.
        if (const SourceModule* today = versions_.trees[New]->module(prefix);
            today && (!module || (module->isDownloaded && !isSwapped)))
            module = today;
        if (!module)
            module = versions_.trees[Old]->module(prefix);
        if (!module)
            return nullptr;
        if (const SourceModule* same = module->isDownloaded ? nullptr : versions_.moduleIn(start_, module->directory))
            module = same;
    }
    return module;
}

bool PatchedSource::declares(const Scope& scope, const std::string& name) const {
    if (!scope.source)
        return false;
    const auto patched = blocks_.empty() ? blocks_.end() : blocks_.find({scope.source->directory, name});
    return patched == blocks_.end() ? findDeclaration(*scope.source, name) != nullptr : !patched->second.parts.empty();
}

const SourceBlock* PatchedSource::block(const ModuleInstance& scope, const std::string& name) const {
    if (!scope.source)
        return nullptr;
    if (const auto patched = blocks_.empty() ? blocks_.end() : blocks_.find({scope.source->directory, name});
        patched != blocks_.end()) {
        // What is removed may still be named by what another edit removes. What is not added cannot be.
        if (!patched->second.parts.empty() || start_ == New)
            return patched->second.parts.empty() ? nullptr : &patched->second;
    }
    const SourceBlock* own = findDeclaration(*scope.source, name);
    const SourceModule* other = own ? nullptr : counterpartOf(scope.source);
    return other ? findDeclaration(*other, name) : own;
}

Located<hcl::Argument> PatchedSource::local(const ModuleInstance& scope, const std::string& name) const {
    if (scope.source && !locals_.empty())
        if (const auto patched = locals_.find({scope.source->directory, "local." + name});
            patched != locals_.end() && (patched->second || start_ == New))
            return patched->second;
    const Located<hcl::Argument> own = Externals::local(scope, name);
    const SourceModule* other = own ? nullptr : counterpartOf(scope.source);
    return other && other->locals.contains(name) ? other->locals.at(name) : own;
}

std::vector<std::string> PatchedSource::outputNames(const Scope& scope) const {
    std::vector<std::string> names = Externals::outputNames(scope);
    const SourceDelta* patch = patchOf(SourceDelta::Target::Declaration);
    if (patch && patch->directory == scope.source->directory && patch->names[New].starts_with("output.")) {
        const std::string name = patch->names[New].substr(patch->names[New].find('.') + 1);
        std::erase(names, name);
        if (declares(scope, patch->names[New]))
            names.push_back(name);
    }
    return names;
}

RootInput PatchedSource::rootInput(const std::string& name) const {
    if (RootInput recorded = versions_.inputs->of(name);
        versions_.inputs->isRecorded(name) && !recorded.given.isAbsent())
        return recorded;
    const SourceDelta* patch = patchOf(SourceDelta::Target::Assignment);
    RootInputs::Files files = versions_.variableFiles[start_];
    for (std::size_t i = 0; i < files.size(); ++i)
        if (patch && patch->argumentName() == name && patch->directory == files[i]->path())
            files[i] = versions_.variableFiles[opposite(start_)][i];
    return {RootInputs::assignmentIn(files, name)};
}

const Folder* PatchedSource::folder() const {
    return versions_.folders[New] ? &files_ : nullptr;
}

Folder::Listing PatchedSource::Files::list(const std::string& directory) const {
    Listing listing = source_.versions_.folders[source_.start_]->list(directory);
    const SourceDelta* patch = source_.patchOf(SourceDelta::Target::Lines);
    const std::string prefix = directory == "." ? "" : directory + '/';
    if (!patch || !patch->directory.starts_with(prefix))
        return listing;
    const std::string rest = patch->directory.substr(prefix.size());
    if (!patch->files[opposite(source_.start_)])
        listing.files.erase(rest);
    else if (!rest.starts_with("../"))
        (contains(rest, "/") ? listing.folders : listing.files).insert(rest.substr(0, rest.find('/')));
    return listing;
}

Result<std::string> PatchedSource::Files::read(const std::string& path) const {
    const Version start = source_.start_;
    const Version end = opposite(start);
    const SourceDelta* patch = source_.patchOf(SourceDelta::Target::Lines);
    const Result<std::string> own = source_.versions_.folders[start]->read(path);
    Result<std::string> other = source_.versions_.folders[end]->read(path);
    if (!patch || patch->directory != path) {
        // A checkout may have changed nothing but the line ends.
        const bool isSame = start == Old && own && other && *own != *other &&
                            own->ends_with('\n') == other->ends_with('\n') &&
                            differingLines(splitLines(*own), splitLines(*other), Spacing::Kept).empty();
        return isSame ? other : own;
    }
    if (!patch->files[start] || !patch->files[end])
        return other;
    return spliced(patch->files[start]->text(),
                   {{patch->ranges[start], std::string(patch->ranges[end].of(patch->files[end]->text()))}});
}

} // namespace tfloupe::edits
