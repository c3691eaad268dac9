#include "core/value/address.h"

#include "core/value/text.h"

#include <algorithm>

namespace tfloupe {
namespace {

class AddressReader {
public:
    explicit AddressReader(PathView steps) : rest_(steps) {}

    bool finished() const { return rest_.empty(); }

    ModulePath module() {
        ModulePath path;
        while (hasNames(2) && rest_.front().name == "module") {
            name();
            path.push_back({name(), key()});
        }
        return path;
    }

    std::optional<Address> address() {
        Address address{.module = module()};
        if (hasNames(3) && (address.mode = modeFromName(rest_.front().name)) != Mode::Managed)
            name();
        if (!hasNames(2))
            return std::nullopt;
        address.type = name();
        address.name = name();
        address.key = key();
        return address;
    }

private:
    bool hasNames(std::size_t count) const {
        const auto isName = [](const Step& step) { return step.kind == Step::Kind::Attribute; };
        return rest_.size() >= count && std::ranges::all_of(rest_.first(count), isName);
    }
    const Step& take() { return std::exchange(rest_, rest_.subspan(1)).front(); }
    std::string name() { return take().name; }
    InstanceKey key() { return finished() || hasNames(1) ? InstanceKey() : take(); }

    PathView rest_;
};

std::string keyText(const InstanceKey& key) {
    return key ? toString(PathView(&*key, 1)) : "";
}

} // namespace

Address Address::withoutKeys() const {
    Address block = *this;
    block.key.reset();
    for (ModuleStep& step : block.module)
        step.key.reset();
    return block;
}

std::string Address::localName() const {
    return (mode == Mode::Data ? "data." : mode == Mode::Ephemeral ? "ephemeral." : "") + type + '.' + name;
}

std::string toString(const ModulePath& module) {
    std::string out;
    for (const ModuleStep& step : module)
        out.append(out.empty() ? "module." : ".module.").append(step.name).append(keyText(step.key));
    return out;
}

std::string toString(const Address& address) {
    return toString(address.module) + (address.module.empty() ? "" : ".") + address.localName() + keyText(address.key);
}

Result<Address> parseAddress(std::string_view text) {
    if (const Result<Path> steps = parsePath(text); steps && !trimmed(text).starts_with('[')) {
        AddressReader reader(*steps);
        if (std::optional<Address> address = reader.address(); address && reader.finished())
            return std::move(*address);
    }
    return failure(R"({} is not a resource address. One looks like module.net.aws_subnet.this["a"].)",
                   printable(elided(text, 200)));
}

Result<ModulePath> parseModulePath(std::string_view text) {
    if (text.empty())
        return ModulePath();
    if (const Result<Path> steps = parsePath(text); steps && text.starts_with("module")) {
        AddressReader reader(*steps);
        if (ModulePath module = reader.module(); reader.finished())
            return module;
    }
    return failure("{} is not a module address.", printable(elided(text, 200)));
}

Mode modeFromName(std::string_view name) {
    return name == "data" ? Mode::Data : name == "ephemeral" ? Mode::Ephemeral : Mode::Managed;
}

InstanceKey instanceKeyFromJson(const Value& index) {
    if (index.isString())
        return Step::key(index.text());
    const Path steps = pathFromJson(Value::array({index}));
    return steps.empty() ? InstanceKey() : steps.front();
}

} // namespace tfloupe
