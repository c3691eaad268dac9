#include "core/schema/schema_set.h"

#include "core/schema/catalogue.h"
#include "core/schema/cloudformation.h"
#include "core/schema/fit.h"
#include "core/schema/knowledge.h"

namespace tfloupe {

/// Types made from others. The instances of a type mostly need the same one, and some types are huge.
class SchemaSet::Derived {
public:
    template <class Make>
    std::shared_ptr<const Type> get(const Type& original, const Fit::Corrections& corrections, Make make) {
        constexpr std::size_t mostKept = 4096;
        const std::scoped_lock lock(mutex_);
        if (types_.size() > mostKept)
            types_.clear();
        std::shared_ptr<const Type>& type = types_[{&original, corrections}];
        if (!type)
            type = std::make_shared<Type>(make());
        return type;
    }

    /// Every instance of a type asks the same.
    const std::vector<Catalogue::Found>& foundIn(const Catalogue& catalogue, const Entry& entry) {
        const std::scoped_lock lock(mutex_);
        const auto [slot, isNew] =
            found_.try_emplace(static_cast<char>(entry.mode) + entry.type + ' ' + entry.provider);
        if (isNew)
            slot->second = catalogue.find(entry.mode, entry.type, entry.provider);
        return slot->second;
    }

private:
    std::unordered_map<std::string, std::vector<Catalogue::Found>> found_;
    std::map<std::pair<const Type*, Fit::Corrections>, std::shared_ptr<const Type>> types_;
    std::mutex mutex_;
};

SchemaSet::SchemaSet() : SchemaSet(nullptr) {}

SchemaSet::SchemaSet(ProviderSchemas::Shared user, std::shared_ptr<const Catalogue> catalogue)
    : user_(std::move(user)), catalogue_(std::move(catalogue)), derived_(std::make_shared<Derived>()) {}

const Catalogue& SchemaSet::catalogue() const {
    return catalogue_ ? *catalogue_ : *Catalogue::standard();
}

namespace {

/// CloudFormation's own schemas if the user added them, or else the built-in awscc, which has their marks.
const Type* cloudFormationMarksIn(const std::vector<Catalogue::Found>& entries, std::string_view type) {
    return !entries.empty() && providerFactsOf(type).isFromCloudFormation ? entries.back().type.get() : nullptr;
}

bool hasWhatLegacySdkLacks(const Type& type) {
    return type.syntax == Type::Syntax::NestedAttribute || (type.kind == Type::Kind::Dynamic && !type.name.empty()) ||
           std::ranges::any_of(type.children, hasWhatLegacySdkLacks);
}

bool hasMemberBeyond(const Type& type, const Type& other) {
    return std::ranges::any_of(type.children, [&](const Type& member) { return !other.member(member.name); });
}

} // namespace

ResourceSchema SchemaSet::findUsers(Mode mode, const std::string& type, std::string_view provider) const {
    const std::shared_ptr<const Type> own = user_ ? user_->find(mode, type, provider) : nullptr;
    if (!own)
        return {};
    if (providerFactsOf(type).isFromCloudFormation)
        if (const Type* marks = cloudFormationMarksIn(catalogue().find(mode, type, provider), type))
            return {derived_->get(*own, {}, [&] { return withCloudFormationMarks(*own, *marks); }),
                    ResourceSchema::Origin::User, "your schema, with CloudFormation's marks"};
    return {own, ResourceSchema::Origin::User, "your schema"};
}

ResourceSchema SchemaSet::find(const Entry& entry, const Change& change) const {
    if (ResourceSchema users = findUsers(entry.mode, entry.type, entry.provider); users.type)
        return users;
    const std::vector<Catalogue::Found>& entries = derived_->foundIn(catalogue(), entry);
    const Type* marks = cloudFormationMarksIn(entries, entry.type);
    for (const Catalogue::Found& found : entries) {
        const bool derived = found.provider->pack->about().fromCloudFormation;
        // Console text alone names no provider.
        const Fit fit =
            Fit::of(*found.type, change, {.valuesAreWhole = !entry.provider.empty(), .looseNames = derived});
        if (!fit.plausible)
            continue;
        const bool needsMarks = marks && marks != found.type.get();
        const auto adapt = [&] {
            return needsMarks ? withCloudFormationMarks(fit.corrected(*found.type), *marks)
                              : fit.corrected(*found.type);
        };
        return {
            fit.corrections.empty() && !needsMarks ? found.type : derived_->get(*found.type, fit.corrections, adapt),
            ResourceSchema::Origin::Catalogue,
            found.provider->describe() + (fit.exact() ? "" : ", for the attributes that fit"), derived || !fit.exact()};
    }
    if (entries.empty())
        return {.description = "none"};
    return {.description = Prose::format("none: {} does not fit these values", entries.front().provider->describe())};
}

Sdk SchemaSet::sdkOf(const Entry& entry, const Change& change, const ResourceSchema& schema) const {
    if (!providerFactsOf(entry.type).mayUseLegacySdk)
        return Sdk::Modern;
    if (!schema.type)
        return Sdk::Unstated;
    const std::vector<Catalogue::Found>& entries = derived_->foundIn(catalogue(), entry);
    const auto stating =
        std::ranges::find_if(entries, [](const auto& found) { return found.type->sdk != Sdk::Unstated; });
    const bool isOwn = schema.origin == ResourceSchema::Origin::User;
    const Type* id = schema.type->member("id");
    if (!id || (isOwn && hasWhatLegacySdkLacks(*schema.type)))
        return Sdk::Modern;
    if (stating == entries.end())
        return hasWhatLegacySdkLacks(*schema.type) ? Sdk::Modern : Sdk::Unstated;
    // Types move from the legacy SDK to the modern one and never back, and their `id` mostly changes as they do.
    const Type& stated = *stating->type;
    const Type* statedId = stated.member("id");
    const bool mayBeOlder = hasMemberBeyond(stated, *schema.type);
    const bool mayBeNewer = std::ranges::any_of(
        change.before.members(), [&](const Value::Member& member) { return !stated.member(member.name); });
    if (isOwn && (!statedId || id->optional != statedId->optional))
        return Sdk::Unstated;
    return (stated.sdk == Sdk::Legacy ? mayBeNewer && !isOwn : mayBeOlder && !isOwn) ? Sdk::Unstated : stated.sdk;
}

std::shared_ptr<const Type> SchemaSet::findUnchecked(Mode mode, const std::string& type,
                                                     std::string_view provider) const {
    if (ResourceSchema users = findUsers(mode, type, provider); users.type)
        return users.type;
    const std::vector<Catalogue::Found> entries = catalogue().find(mode, type, provider);
    return entries.empty() ? nullptr : entries.front().type;
}

} // namespace tfloupe
