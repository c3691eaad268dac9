#pragma once

#include "core/value/address.h"
#include "core/value/prose.h"

namespace tfloupe {

/// From the least destructive to the most. `Other` is an action newer than this program.
enum class Action : std::uint8_t { NoOp, Open, Read, Create, Update, Other, Forget, Delete, Replace };

enum class Section : std::uint8_t { Resource, Deferred, Invocation, Drift, Output, Variable, Check };

/// An entry's values, decoded. Both sides are objects, or unset where the thing does not exist. An output or a
/// variable has the one member `value`.
struct Change {
    Value before;
    Value after;
    std::vector<Path> replacePaths;
    /// A state's resource, a variable or a check: the sides are one and the same.
    bool isSnapshot = false;
    /// Addresses without instance keys. Only states record them.
    std::vector<std::string> dependencies;
    /// The `importing` object: `id` or `identity`.
    Value importing;
    std::string generatedConfig;
    /// Why the values could not be decoded. Indexing does not look inside them.
    std::string problem;
};

/// What a comparison found out about one entry.
struct Outcome {
    /// "new", "gone", "same", "different", "moved", "as planned", "not as planned" or "unconfirmed".
    std::string_view status;
    /// A few words for a list, escaped for display. May be empty.
    std::string brief;
    Prose sentence;
};

/// One line of a document's index: enough to list, count and filter without decoding a value.
struct Entry {
    /// The position in `Document::entries`.
    std::size_t id = 0;
    Section section = Section::Resource;
    Mode mode = Mode::Managed;
    Action action = Action::NoOp;
    bool importing = false;
    bool tainted = false;
    /// Some value is marked sensitive.
    bool hasSensitiveMarks = false;

    /// `aws_vpc.main`, `output.url`, `var.region`, `check.health`. Unique only with the section and `deposed`.
    std::string address;
    std::string module;
    std::string type;
    std::string provider;
    std::string previousAddress;
    std::string deposed;
    /// As the plan lists them, joined by `+`: `create+delete`.
    std::string verbs = "no-op";
    /// The `action_reason`, why a change is deferred, or a check's status.
    std::string reason;

    /// The entry's bytes in the document, unless it came decoded.
    std::string_view json;
    std::shared_ptr<const Change> decoded;
    /// Only in a comparison, where `action` merely chooses the sign and the colour.
    std::shared_ptr<const Outcome> outcome;

    void setVerbs(std::string joinedVerbs);
    /// `replace`, `no-op`, …, or an unknown action's own name.
    std::string actionName() const;
    bool isResource() const { return section <= Section::Drift && section != Section::Invocation; }
    bool isMoved() const { return !previousAddress.empty() && previousAddress != address; }
    bool createsFirst() const { return action == Action::Replace && verbs.starts_with("create"); }
    bool destroys() const { return verbs.find("delete") != std::string::npos; }
    /// Applying does something to it, if only to the state.
    bool isChanged() const { return action != Action::NoOp || importing || isMoved(); }
    bool isFailedCheck() const { return section == Section::Check && (reason == "fail" || reason == "error"); }
    /// The address without its module.
    std::string_view localAddress() const;
};

std::string_view actionName(Action action);

} // namespace tfloupe
