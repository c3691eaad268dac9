#pragma once

#include "core/source/file.h"

namespace tfloupe::evaluation {

struct Instance;

/// A changing part of an instance that went into a value.
struct Read {
    /// Null where the source could not be followed.
    const Instance* instance = nullptr;
    Path path;
};

/// A place in the source that a value was made from. It lives as long as its `SourceTree`.
struct Origin {
    enum class Kind : std::uint8_t {
        Argument,   ///< Of a resource, a module call, a provider or an output.
        Local,      ///< `local.name`
        Variable,   ///< The declaration, for its type.
        Default,    ///< A variable's default.
        Assignment, ///< A line of a `.tfvars` file.
        Given,      ///< A root variable whose value is in no file, as with `-var`.
        Block,      ///< A resource or a module call, for being there.
        Data,       ///< What a data source gave.
        File,       ///< `name` is its path.
        Volatile,   ///< A call of `name`, which gives something else on each run.
        Choice,     ///< A condition that cannot be worked out, so that either result may have been taken.
    };

    Kind kind = Kind::Argument;
    /// Null for a `File`, a `Volatile` or a `Choice`.
    const SourceFile* file = nullptr;
    TextRange range;
    /// The top-level block and the argument that it is or stands in. Either may be null.
    const hcl::Block* block = nullptr;
    const hcl::Argument* argument = nullptr;
    bool isInRootModule = false;
    std::string name;
};

/// What went into a value. Sets share their parts, so that joining them costs little. Null is the empty set.
struct ReadNode;
using Reads = std::shared_ptr<const ReadNode>;

struct ReadNode {
    std::optional<Read> read;
    std::shared_ptr<const Origin> origin;
    std::vector<Reads> parts;
    /// A hash of a place and of the result that the parts gave there.
    std::optional<std::size_t> gate;
    /// There is a `read` here or below.
    bool holdsRead = false;
};

Reads readOf(const Instance* instance, Path path = {});
Reads readOf(Origin origin);
Reads unite(std::vector<Reads> parts);
Reads unite(const Reads& left, const Reads& right);
inline bool holdsRead(const Reads& reads) {
    return reads && reads->holdsRead;
}
/// The reads went into `result` at `place`. If the other moment has that result there too, they made no difference.
Reads gated(Reads reads, const void* place, const Value& result);
/// Each read of either moment that can have made a difference, once, and at most `most` of them.
std::vector<Read> listReads(const Reads& before, const Reads& after, std::size_t most);
/// Each once, and at most `most` of them. They live as long as `reads`.
std::vector<const Origin*> listOrigins(const Reads& reads, std::size_t most = 256);

} // namespace tfloupe::evaluation
