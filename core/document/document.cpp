#include "core/document/document.h"

#include "core/document/decoding.h"
#include "core/document/json_index.h"
#include "core/value/json.h"
#include "core/value/text.h"

#include <QVersionNumber>

#include <set>

namespace tfloupe {

Terraform::Product Document::product() const {
    using Product = Terraform::Product;
    if (namedProduct != Product::Unknown || members.contains("applyable"))
        return namedProduct == Product::Unknown ? Product::Terraform : namedProduct;
    if (usesOpenTofuRegistry_)
        return Product::OpenTofu;
    // Terraform has written `applyable` since 1.8.
    const QVersionNumber version = QVersionNumber::fromString(QString::fromStdString(terraformVersion));
    if (format == Format::PlanJson && version >= QVersionNumber(1, 8))
        return Product::OpenTofu;
    return version.isNull() ? Product::Unknown : Product::Terraform;
}

void Document::add(Entry entry) {
    entry.id = entries.size();
    usesOpenTofuRegistry_ = usesOpenTofuRegistry_ || contains(entry.provider, "opentofu.org");
    entries.push_back(std::move(entry));
}

Change Document::decode(const Entry& entry) const {
    if (entry.decoded)
        return *entry.decoded;
    if (derive)
        return derive(entry);
    const bool isPlanned = entry.isResource() && !isState();
    const Result<Value> json = parseJson(entry.json, isPlanned ? roleInResourceChange : nullptr);
    if (!json)
        return {.problem = json.error().message};
    switch (entry.section) {
    case Section::Variable: {
        // Only the configuration says which variables are sensitive.
        const bool unreadable = members.contains("configuration") && configuration().isEmpty();
        return decodeVariable(
            *json, unreadable || configuration().module().variable(entry.address.substr(sizeof "var")).isSecret());
    }
    case Section::Output:
        return isState() ? decodeStateOutput(*json) : decodePlanOutput(*json, entry.hasSensitiveMarks);
    default:
        if (format == Format::RawState)
            return decodeRawInstance(*json, entry.json);
        return isState() ? decodeShownResource(*json) : decodeResourceChange((*json)["change"]);
    }
}

Value Document::member(std::string_view key) const {
    const auto found = members.find(key);
    return found == members.end() ? Value() : parseJson(found->second).value_or(Value());
}

const Entry* Document::find(std::string_view address, Section section, std::string_view deposed) const {
    const auto& index = byAddress_.get([this] {
        std::unordered_multimap<std::string_view, std::size_t> ids(entries.size());
        for (const Entry& entry : entries)
            ids.emplace(entry.address, entry.id);
        return ids;
    });
    for (auto [at, end] = index.equal_range(address); at != end; ++at)
        if (const Entry& entry = entries[at->second]; entry.section == section && entry.deposed == deposed)
            return &entry;
    return nullptr;
}

std::span<const Entry* const> Document::entriesIn(Section section, const std::string& type) const {
    const auto& index = bySection_.get([this] {
        std::map<std::pair<Section, std::string>, std::vector<const Entry*>> lists;
        for (const Entry& entry : entries)
            lists[{entry.section, entry.section == Section::Resource ? entry.type : ""}].push_back(&entry);
        return lists;
    });
    const auto found = index.find({section, type});
    return found == index.end() ? std::span<const Entry* const>() : found->second;
}

std::span<const Path> Document::relevantPathsIn(const std::string& type) const {
    const auto& index = relevantPaths_.get([this] {
        std::map<std::string, std::vector<Path>> paths;
        std::set<std::string> seen;
        const Value relevant = member("relevant_attributes");
        for (const Value& read : relevant.elements())
            if (const Result<Address> address = parseAddress(read["resource"].text());
                address && address->mode == Mode::Managed &&
                seen.insert(address->type + toJson(read["attribute"])).second)
                paths[address->type].push_back(pathFromJson(read["attribute"]));
        return paths;
    });
    const auto found = index.find(type);
    return found == index.end() ? std::span<const Path>() : found->second;
}

const Entry* Document::driftOf(const Entry& entry) const {
    if (entry.section != Section::Resource)
        return nullptr;
    const Entry* drift = find(entry.address, Section::Drift, entry.deposed);
    return drift || !entry.isMoved() ? drift : find(entry.previousAddress, Section::Drift, entry.deposed);
}

const Configuration& Document::configuration() const {
    return configuration_.get([this] { return Configuration(member("configuration")); });
}

const Document& Document::priorState() const {
    return *priorState_.get([this]() -> Shared {
        if (const auto found = members.find("prior_state"); found != members.end())
            if (auto state = indexJson(bytes, found->second, {}, Nesting::Checked))
                return *state;
        return std::make_shared<Document>();
    });
}

} // namespace tfloupe
