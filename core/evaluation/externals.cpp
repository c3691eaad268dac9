#include "core/evaluation/externals.h"

namespace tfloupe::evaluation {

const SourceModule* Externals::module(const ModulePath&) const {
    return nullptr;
}

std::vector<std::string> Externals::outputNames(const Scope& scope) const {
    std::vector<std::string> names;
    for (const auto& output : scope.source->outputs)
        names.push_back(output.first);
    return names;
}

RootInput Externals::rootInput(const std::string&) const {
    return {};
}

Traced Externals::resource(Evaluator&, Scope&, const std::string&) {
    return untraceable();
}

std::set<InstanceKey> Externals::keysOfCall(const Scope&, const std::string&) const {
    return {};
}

const Folder* Externals::folder() const {
    return nullptr;
}

} // namespace tfloupe::evaluation
