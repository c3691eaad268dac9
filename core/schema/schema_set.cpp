#include "core/schema/schema_set.h"

namespace tfloupe {

ResourceSchema SchemaSet::find(const Entry& entry, const Change& /*change*/) const {
    if (auto type = findUnchecked(entry.mode, entry.type, entry.provider))
        return {std::move(type), ResourceSchema::Origin::User, "your schema"};
    return {.description = "none"};
}

std::shared_ptr<const Type> SchemaSet::findUnchecked(Mode mode, const std::string& type,
                                                     std::string_view provider) const {
    return user_ ? user_->find(mode, type, provider) : nullptr;
}

} // namespace tfloupe
