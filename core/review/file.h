#pragma once

#include "core/bundle/bundle.h"

// Reviews on disk. docs/reviewing.md describes the format.
namespace tfloupe {

struct ReviewKey {
    std::string unit;
    std::string section;
    std::string address;
    std::string deposed;

    static ReviewKey of(EntryRef ref);
    friend auto operator<=>(const ReviewKey&, const ReviewKey&) = default;
};

struct ReviewRecord {
    /// The fingerprint of the change that was ticked. Empty if none was.
    std::string ticked;
    /// Set if a hidden value was part of that change: the one plan for which the tick holds.
    std::string plan;
    std::string note;
    /// The fingerprint of the change that the note was written about.
    std::string noted;

    friend bool operator==(const ReviewRecord&, const ReviewRecord&) = default;
};

using ReviewRecords = std::map<ReviewKey, ReviewRecord>;

/// Where the bundle's review is kept, in the user's data folder.
std::string reviewPathFor(const Bundle& bundle);

/// A file that is not there has no records.
Result<ReviewRecords> readReviewFile(const std::string& path);

/// Applies `edit` to what the file holds now and replaces it atomically, with other writers locked out. A file that
/// cannot be read is left as it is.
Result<void> updateReviewFile(const std::string& path, const std::function<void(ReviewRecords&)>& edit);

} // namespace tfloupe
