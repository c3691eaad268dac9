#pragma once

#include "core/document/document.h"

namespace tfloupe {

/// Resources that claim a whole list of members, against those that add one member to the same list.
class ExclusiveLists {
public:
    /// `planned` has the values of the plan's entries, by id, and must outlive this.
    ExclusiveLists(const Document& plan, std::span<const Value> planned);

    /// The resource that adds `member` to what `exclusive` claims. Null if there is none.
    const Entry* adderOf(const Entry& exclusive, const Value& member) const;
    /// The resource that claims the list which `adder` adds to, and does not list its member. Null if there is none.
    const Entry* claimantAgainst(const Entry& adder) const;

private:
    std::map<std::pair<const Entry*, std::string>, const Entry*> adders_;
    std::unordered_map<const Entry*, const Entry*> claimants_;
};

} // namespace tfloupe
