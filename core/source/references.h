#pragma once

#include "core/source/tree.h"

namespace tfloupe {

/// One instance of a module, in which a reference stands.
struct ModuleInstance {
    /// Null for the root module.
    const ModuleInstance* caller = nullptr;
    ModulePath path;
    /// Null if the source lacks it.
    const SourceModule* source = nullptr;
};

/// What modules declare: as it stands, what their source does.
class Declarations {
public:
    Declarations() = default;
    Declarations(const Declarations&) = delete;
    Declarations& operator=(const Declarations&) = delete;
    virtual ~Declarations() = default;

    /// `name` is `aws_vpc.main`, `data.aws_vpc.main`, `module.net`, `var.cidr`, `output.id` or `provider.aws`.
    virtual const SourceBlock* block(const ModuleInstance& module, const std::string& name) const;
    virtual Located<hcl::Argument> local(const ModuleInstance& module, const std::string& name) const;
};

/// By a name as for `Declarations::block`. Null if there is none.
const SourceBlock* findDeclaration(const SourceModule& module, std::string_view name);

/// What a local, a variable or an output stands for: one step back through the source.
struct Referent {
    enum class Kind : std::uint8_t {
        Other, ///< A resource, `each`, or something that the source lacks.
        Local,
        Given,   ///< A variable that the module's call sets.
        Default, ///< One that it does not.
        RootInput,
        Output,
    };

    Kind kind = Kind::Other;
    /// The expression that gives the value. A root module's input has none.
    Located<hcl::Argument> argument;
    /// Of a variable or an output, if it has one.
    const SourceBlock* declaration = nullptr;
    /// For a variable: the call of its module, unless that is the root.
    const SourceBlock* call = nullptr;
};

/// `kind` is `local`, `var` or `output`.
Referent referentOf(const Declarations& declarations, const ModuleInstance& module, std::string_view kind,
                    const std::string& name);

/// The referent of a whole reference, such as `module.net["a"].ids[0]`.
struct PlacedReferent : Referent {
    /// Where its expression stands.
    ModulePath module;
    /// The part of its value that the reference goes on into.
    Path rest;
};

/// `reference` stands in `module`.
PlacedReferent referentOf(const SourceTree& tree, ModulePath module, PathView reference);

/// Null for the root module, and where the source lacks it.
const SourceBlock* callOf(const SourceTree& tree, const ModulePath& module);

} // namespace tfloupe
