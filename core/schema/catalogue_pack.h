#pragma once

#include "core/schema/type.h"
#include "core/value/address.h"

#include <map>
#include <mutex>
#include <set>

namespace tfloupe {

/// One provider's types, as one catalogue file holds them: in compressed runs, each unpacked when first needed.
class CataloguePack {
public:
    using Shared = std::shared_ptr<const CataloguePack>;
    using Types = std::map<std::pair<Mode, std::string>, Type>;
    static constexpr std::uint16_t formatVersion = 3;

    struct About {
        /// `hashicorp/aws`
        std::string source;
        /// `6.46.0`. May be empty.
        std::string version;
        /// Worked out from CloudFormation's schemas rather than read from the provider.
        bool fromCloudFormation = false;
    };

    /// The file's content. The same input gives the same bytes.
    static std::string pack(const About& about, const Types& types);
    static Result<Shared> open(std::string_view file);

    const About& about() const { return about_; }
    std::size_t typeCount() const { return typeCount_; }
    /// Null if there is no such type, or its bytes are damaged.
    std::shared_ptr<const Type> find(Mode mode, std::string_view type) const;
    /// Unpacks every run. Empty for CloudFormation's types, whose exact names are not kept.
    std::vector<std::string> resourceTypes() const;
    /// How many runs of types have been unpacked so far.
    std::size_t unpackedRuns() const;

private:
    struct Run {
        std::string compressed;
        mutable std::optional<std::map<std::string, std::string>> encoded;
    };

    About about_;
    std::size_t typeCount_ = 0;
    /// `aws`, `google`: spares the unpacking when a type's provider is not known.
    std::set<std::string, std::less<>> prefixes_;
    /// By the last key in each.
    std::map<std::string, Run> runs_;
    mutable std::map<std::string, std::shared_ptr<const Type>> decoded_;
    mutable std::mutex unpacking_;
};

} // namespace tfloupe
