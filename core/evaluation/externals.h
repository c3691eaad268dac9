#pragma once

#include "core/evaluation/traced.h"
#include "core/source/folder.h"
#include "core/source/references.h"

#include <unordered_map>

namespace tfloupe::evaluation {

class Evaluator;

/// One instance of a module, with what has been worked out in it.
struct Scope : ModuleInstance {
    /// The caller, in which more may be worked out.
    Scope* parent = nullptr;
    std::map<ModuleStep, std::unique_ptr<Scope>> children;
    std::unordered_map<std::string, Traced> named;
    /// Expressions that do not depend on the instance or the loop that they stand in.
    std::unordered_map<const hcl::Expression*, Traced> shared;
};

/// Where a root variable gets its value. With neither, it has its default.
struct RootInput {
    Located<hcl::Argument> assignment;
    /// From outside any file. It may be unknown.
    Value given;
};

/// All that an evaluator takes from outside the expressions: declarations, resources, inputs and files. As it stands it
/// has none of them, which is enough for constants.
class Externals : public Declarations {
public:
    virtual const SourceModule* module(const ModulePath& path) const;
    virtual std::vector<std::string> outputNames(const Scope& scope) const;
    virtual RootInput rootInput(const std::string& name) const;
    /// What a reference to the block gives: one instance, or all of them.
    virtual Traced resource(Evaluator& evaluator, Scope& scope, const std::string& localName);
    /// For a call whose `count` or `for_each` cannot be worked out.
    virtual std::set<InstanceKey> keysOfCall(const Scope& scope, const std::string& name) const;
    /// Null if files cannot be read.
    virtual const Folder* folder() const;
};

/// The source could not be followed to it.
inline Traced untraceable() {
    return Traced::unknown(readOf(nullptr));
}

} // namespace tfloupe::evaluation
