#pragma once

#include "core/schema/type.h"
#include "core/system/bytes.h"
#include "core/value/address.h"

#include <map>
#include <mutex>
#include <set>

namespace tfloupe {

/// The output of `terraform providers schema -json`, indexed by resource type and decoded on demand.
class ProviderSchemas {
public:
    using Shared = std::shared_ptr<const ProviderSchemas>;

    static Result<Shared> read(const std::string& path);
    static Result<Shared> fromBytes(Bytes::Shared bytes);

    /// Null if no provider here has the type. `provider` settles it when two have.
    std::shared_ptr<const Type> find(Mode mode, const std::string& type, std::string_view provider) const;

    /// As the schema names them, with the registry's host.
    std::set<std::string> providers() const;
    /// Decodes every type of one provider.
    std::map<std::pair<Mode, std::string>, Type> typesOf(const std::string& provider) const;

private:
    struct Indexed {
        std::string provider;
        std::string_view json;
        mutable std::shared_ptr<const Type> decoded;
    };
    void indexProvider(const std::string& provider, std::string_view json);

    Bytes::Shared bytes_;
    std::multimap<std::pair<Mode, std::string>, Indexed> types_;
    mutable std::mutex decoding_;
};

} // namespace tfloupe
