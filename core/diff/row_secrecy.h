#pragma once

#include "core/diff/cursor.h"
#include "core/diff/row.h"
#include "core/document/entry.h"
#include "core/secrets/secrets.h"

#include <array>

namespace tfloupe {

/// Decides what is hidden of one entry's rows, as the differ makes them.
class RowSecrecy {
public:
    RowSecrecy(const Entry& entry, bool isSnapshot, const Secrets& secrets)
        : entry_(entry), isSnapshot_(isSnapshot), secrets_(secrets) {}

    /// One side of the entry, with the marks that Terraform leaves off variables and off a provider's copies.
    Value withImpliedMarks(const Value& side) const;
    /// Notes in `member` whether its name makes it look like a credential.
    void suspectMember(DiffCursor& member, const DiffCursor& parent, std::string_view name, bool isRoot) const;

    /// Returns whether nothing more may be shown of the row.
    bool hide(Row& row, const DiffCursor& cursor) const;
    void hideInKey(Row& member, const DiffCursor& values) const;
    /// Keeps the secrets that the rows below hide out of the string itself. `text` is the string, unpacked.
    void hideInString(Row& row, Side& side, std::string_view text, const DiffCursor& cursor) const;
    /// As `Secrets::find`.
    std::vector<TextRange> secretsIn(std::string_view text) const;

private:
    const Entry& entry_;
    bool isSnapshot_;
    const Secrets& secrets_;
    /// The last two texts that were searched: each side is asked for again, and the two are often the same.
    mutable std::array<std::pair<std::string, std::vector<TextRange>>, 2> searched_;
    mutable std::size_t searches_ = 0;
};

} // namespace tfloupe
