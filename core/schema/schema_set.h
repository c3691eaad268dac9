#pragma once

#include "core/document/entry.h"
#include "core/schema/provider_schemas.h"
#include "core/value/prose.h"

namespace tfloupe {

struct ResourceSchema {
    enum class Origin : std::uint8_t { None, Catalogue, User };

    /// Null if nothing trustworthy describes the resource.
    std::shared_ptr<const Type> type;
    Origin origin = Origin::None;
    /// Which schema is in use, or why none is: "built-in catalogue (aws 6.46.0)".
    Prose description;
};

/// Every source of schemas, in order of trust. Cheap to copy.
class SchemaSet {
public:
    SchemaSet() = default;
    explicit SchemaSet(ProviderSchemas::Shared user) : user_(std::move(user)) {}

    const ProviderSchemas::Shared& user() const { return user_; }

    /// The schema that may be trusted for these values.
    ResourceSchema find(const Entry& entry, const Change& change) const;
    /// Not checked against any value: good for hiding more, not for advice.
    std::shared_ptr<const Type> findUnchecked(Mode mode, const std::string& type, std::string_view provider) const;

private:
    ProviderSchemas::Shared user_;
};

} // namespace tfloupe
