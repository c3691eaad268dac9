#include "core/source/references.h"

namespace tfloupe {
namespace {

Referent variableReferent(const Declarations& declarations, const ModuleInstance& module, const std::string& name) {
    const SourceBlock* variable = declarations.block(module, "var." + name);
    const SourceBlock* call =
        module.caller ? declarations.block(*module.caller, "module." + module.path.back().name) : nullptr;
    if (const Located<hcl::Argument> given = call ? call->argument(name) : Located<hcl::Argument>())
        return {Referent::Kind::Given, given, variable, call};
    if (variable && call)
        return {Referent::Kind::Default, variable->argument("default"), variable, call};
    return {variable && !module.caller ? Referent::Kind::RootInput : Referent::Kind::Other, {}, variable};
}

} // namespace

const SourceBlock* Declarations::block(const ModuleInstance& module, const std::string& name) const {
    return module.source ? findDeclaration(*module.source, name) : nullptr;
}

Located<hcl::Argument> Declarations::local(const ModuleInstance& module, const std::string& name) const {
    return module.source && module.source->locals.contains(name) ? module.source->locals.at(name)
                                                                 : Located<hcl::Argument>();
}

const SourceBlock* findDeclaration(const SourceModule& module, std::string_view name) {
    const std::string_view kind = name.substr(0, name.find('.'));
    const SourceModule::Blocks* blocks = kind == "var"        ? &module.variables
                                         : kind == "output"   ? &module.outputs
                                         : kind == "module"   ? &module.calls
                                         : kind == "provider" ? &module.providers
                                                              : nullptr;
    return blocks ? findBlock(*blocks, name.substr(std::min(kind.size() + 1, name.size())))
                  : findBlock(module.resources, name);
}

Referent referentOf(const Declarations& declarations, const ModuleInstance& module, std::string_view kind,
                    const std::string& name) {
    if (kind == "var")
        return variableReferent(declarations, module, name);
    if (const auto local = kind == "local" ? declarations.local(module, name) : Located<hcl::Argument>())
        return {Referent::Kind::Local, local};
    if (const SourceBlock* output = kind == "output" ? declarations.block(module, "output." + name) : nullptr)
        return {Referent::Kind::Output, output->argument("value"), output};
    return {};
}

PlacedReferent referentOf(const SourceTree& tree, ModulePath module, PathView reference) {
    if (reference.size() < 2 || reference[0].name == "output")
        return {};
    std::string_view kind = reference[0].name;
    std::size_t named = 1;
    if (kind == "module" && reference.size() > 2) {
        const bool hasKey = reference[2].kind != Step::Kind::Attribute && reference.size() > 3;
        module.push_back({reference[1].name, hasKey ? InstanceKey(reference[2]) : std::nullopt});
        kind = "output";
        named = hasKey ? 3 : 2;
    }
    ModuleInstance caller{.path = {module.begin(), module.end() - (module.empty() ? 0 : 1)}};
    caller.source = tree.module(caller.path);
    const ModuleInstance own{module.empty() ? nullptr : &caller, module, tree.module(module)};
    const Referent referent = own.source ? referentOf(Declarations(), own, kind, reference[named].name) : Referent();
    if (referent.kind == Referent::Kind::Other && !referent.declaration)
        return {};
    const PathView rest = reference.subspan(named + 1);
    return {referent, referent.kind == Referent::Kind::Given ? caller.path : module, {rest.begin(), rest.end()}};
}

const SourceBlock* callOf(const SourceTree& tree, const ModulePath& module) {
    const SourceModule* caller = module.empty() ? nullptr : tree.module({module.begin(), module.end() - 1});
    return caller ? findBlock(caller->calls, module.back().name) : nullptr;
}

} // namespace tfloupe
