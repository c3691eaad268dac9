#include "core/document/configuration.h"

namespace tfloupe {
namespace {
const Value noConfiguration;
}

Configuration::Configuration(Value json) : json_(std::move(json)) {
    indexModule(json_["root_module"], "");
}

void Configuration::indexModule(const Value& module, const std::string& prefix) {
    for (const Value& resource : module["resources"].elements())
        resources_.emplace(prefix + resource["address"].text(), resource);
    for (const auto& [name, call] : module["module_calls"].members())
        indexModule(call["module"], fmt::format("{}module.{}.", prefix, name));
}

const Value& Configuration::module(const ModulePath& path) const {
    const Value* module = &json_["root_module"];
    for (const ModuleStep& step : path)
        module = &(*module)["module_calls"][step.name]["module"];
    return *module;
}

const Value& Configuration::resource(const Address& address) const {
    const auto found = resources_.find(toString(address.withoutKeys()));
    return found == resources_.end() ? noConfiguration : found->second;
}

const Value& Configuration::resource(std::string_view address) const {
    const Result<Address> parsed = parseAddress(address);
    return parsed ? resource(*parsed) : noConfiguration;
}

} // namespace tfloupe
