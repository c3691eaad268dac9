#pragma once

#include "core/schema/type.h"

namespace tfloupe {

enum class Difference : std::uint8_t { Unchanged, Added, Removed, Changed };

enum class Mark : std::uint8_t {
    ForcesReplacement,
    Unknown,
    Sensitive,
    Suspected, ///< Beside `Sensitive`: nothing marks it, but it looks like a credential.
    WriteOnly,
    Masked,     ///< The API returns `****` for it.
    Equivalent, ///< Differs in spelling only.
};

inline constexpr Mark allMarks[] = {Mark::ForcesReplacement, Mark::Unknown, Mark::Sensitive, Mark::Suspected,
                                    Mark::WriteOnly,         Mark::Masked,  Mark::Equivalent};

/// As in JSON output.
std::string_view nameOf(Difference difference);
std::string_view nameOf(Mark mark);

/// What may be shown of one side of a row. It never holds a secret that was not asked for.
struct Side {
    enum class State : std::uint8_t {
        Absent,
        Null,
        Unknown,
        Hidden,
        WriteOnly,
        Literal,
        String,
        Line,
        Array,
        Object,
        Map
    };

    State state = State::Absent;
    /// Something in `text` was hidden.
    bool redacted = false;
    /// The document in the string is a list at its top.
    bool isList = false;
    /// The whole of a string or line, or a number's or bool's spelling.
    std::string text;
    /// What a string holds, if the rows below show that: "JSON", "base64 gzip YAML", "text".
    std::string encoding;
    /// How many members, elements or lines.
    std::size_t count = 0;
    /// The position of an element or line on this side.
    std::size_t index = 0;

    bool exists() const { return state != State::Absent; }
    bool isContainer() const { return state >= State::Array; }
    /// On one line, escaped, and cut to about `bytes`.
    std::string display(std::size_t bytes = 2000) const;
};

struct Row {
    enum class Kind : std::uint8_t { Attribute, Key, Element, SetElement, Line };

    /// An element's step is its position after, or before if it was removed.
    Step step;
    Kind kind = Kind::Attribute;
    Difference difference = Difference::Unchanged;
    std::uint8_t marks = 0;
    /// Worth showing before the user unfolds anything.
    bool prominent = false;
    /// A row below forces replacement.
    bool holdsCause = false;
    /// Part of a document inside a string: Terraform sees only the string.
    bool embedded = false;
    /// Console text hid some elements, so `step` may not be the true index.
    bool positionUnknown = false;
    /// Hidden on this row or below.
    bool holdsHidden = false;
    bool revealed = false;
    Side before;
    Side after;
    /// What tells an element from its neighbours ("Source"), or why it differs ("becomes sensitive").
    std::string note;
    /// Null without a schema. Lives as long as the tree.
    const Type* type = nullptr;
    /// Null for the root, which stands for the resource.
    const Row* parent = nullptr;
    std::vector<Row> children;

    bool has(Mark mark) const { return (marks >> static_cast<int>(mark) & 1) != 0; }
    void set(Mark mark) { marks |= 1 << static_cast<int>(mark); }
    bool differs() const { return difference != Difference::Unchanged; }

    /// `name`, `"key"`, `[2]`, `line 7`.
    std::string label() const;
    Path path() const;
    /// The part of the path that Terraform knows: it ends at a string that holds a document.
    Path attributePath() const;
    /// Unique in the tree, where a removed element's path is not. The same after secrets are revealed.
    std::string id() const;
    std::string idBelow(const std::string& parentId) const;

    /// Calls `visit` for every row below, in display order.
    template <class Visit>
    void forEachBelow(Visit&& visit) const {
        for (const Row& child : children) {
            visit(child);
            child.forEachBelow(visit);
        }
    }
};

} // namespace tfloupe
