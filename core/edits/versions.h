#pragma once

#include "core/causes/terms.h"
#include "core/edits/edits.h"

#include <array>

namespace tfloupe::edits {

using namespace causes; // NOLINT(google-build-using-namespace)

enum Version : std::uint8_t { Old, New };

template <class T>
using Both = std::array<T, 2>;

inline Version opposite(Version version) {
    return version == Old ? New : Old;
}

/// The source at the base and today.
struct Versions {
    Both<std::shared_ptr<const SourceTree>> trees;
    /// Today's is null for the source inside a binary plan.
    Both<std::shared_ptr<const Folder>> folders;
    /// The same files in the same order. One that a version lacks is empty there.
    Both<RootInputs::Files> variableFiles;
    std::optional<RootInputs> inputs;
    /// By folder. Downloaded modules are left out: they are not edited, only replaced.
    Both<std::map<std::string, const SourceModule*>> modules;

    static Result<Versions> load(const Unit& unit, const std::string& baseName);
    /// Null if that version has no such module.
    const SourceModule* moduleIn(Version version, const std::string& directory) const;
};

/// One difference between the versions, which can be made in either of them alone.
struct SourceDelta {
    enum class Target : std::uint8_t {
        Declaration, ///< A whole block comes, goes or is replaced.
        Name,        ///< It has another label.
        Argument,
        NestedBlock, ///< It comes or goes.
        Local,
        Assignment, ///< In a `.tfvars` file.
        Lines,      ///< Of a file that the source reads.
        Statement,  ///< What evaluation does not see: a `moved` block, a setting of `terraform`, a comment.
    };

    Target target = Target::Statement;
    /// The module's folder, or for `Assignment` and `Lines` the file's path.
    std::string directory;
    /// Of the declaration, as for `Declarations::block`.
    Both<std::string> names;
    /// Which of a declaration's parts, and the positions of the nested blocks that lead to the place.
    std::size_t part = 0;
    std::vector<Both<std::size_t>> way;
    /// Null in the version that lacks it.
    Both<const hcl::Argument*> arguments{};
    Both<const hcl::Block*> blocks{};
    /// Where it stands. The range is empty in the version that lacks it, whose file may be null.
    Both<const SourceFile*> files{};
    Both<TextRange> ranges{};

    const std::string& argumentName() const { return (arguments[New] ? arguments[New] : arguments[Old])->name; }
    /// The `source` or `version` of a module call.
    bool swapsModule() const {
        return target == Target::Argument && names[New].starts_with("module.") &&
               (argumentName() == "source" || argumentName() == "version");
    }
};

struct SourceChange {
    /// Without its lines, hunk and consequences.
    Edit edit;
    /// One, but for a rename, which the references that follow it come after.
    std::vector<SourceDelta> patches;
    /// Owns the two versions of a file that is not configuration.
    Both<std::shared_ptr<const SourceFile>> texts;
    /// It goes into a value that is not shown.
    bool feedsSecret = false;
};

} // namespace tfloupe::edits
