#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tfloupe {

/// What JSON cannot say about a collection, where a raw state or console text did.
enum class Shape : std::uint8_t { Unstated, Object, Map, List, Tuple, Set };

/// An immutable Terraform value, cheap to copy. Numbers keep their text. A plan's `after_unknown` and
/// `*_sensitive` mirrors are folded in. Looking up what is not there gives an absent value, so lookups chain.
class Value {
public:
    enum class Kind : std::uint8_t { Absent, Null, Unknown, Bool, Number, String, Array, Object };
    struct Member;

    Value() = default;
    static Value null() { return {Kind::Null, nullptr}; }
    static Value unknown() { return {Kind::Unknown, nullptr}; }
    static Value boolean(bool value);
    static Value number(std::string text);
    static Value string(std::string text);
    static Value array(std::vector<Value> elements);
    /// Sorts by name. Of two members with one name, the later stays.
    static Value object(std::vector<Member> members);

    Kind kind() const { return kind_; }
    bool isAbsent() const { return kind_ == Kind::Absent; }
    bool isNull() const { return kind_ == Kind::Null; }
    bool isUnknown() const { return kind_ == Kind::Unknown; }
    bool isNumber() const { return kind_ == Kind::Number; }
    bool isString() const { return kind_ == Kind::String; }
    bool isArray() const { return kind_ == Kind::Array; }
    bool isObject() const { return kind_ == Kind::Object; }
    bool isContainer() const { return isArray() || isObject(); }
    bool isTrue() const { return kind_ == Kind::Bool && text() == "true"; }
    /// Absent or null.
    bool isUnset() const { return isAbsent() || isNull(); }
    /// Unset, `""`, `[]` or `{}`.
    bool isBlank() const { return !content_ && !isUnknown() && !isNumber(); }

    /// A string's content, or the spelling of a number or bool. Empty for other kinds.
    const std::string& text() const;
    std::span<const Value> elements() const;
    std::span<const Member> members() const;
    std::size_t size() const;
    /// About how many bytes it would take if none of its parts were shared. Stops counting at 4 GiB.
    std::size_t weight() const;
    const Value& operator[](std::string_view name) const;
    const Value& at(std::size_t index) const { return index < elements().size() ? elements()[index] : absent; }

    /// The mark covers everything below, keys included. The values below do not repeat it.
    bool isSensitive() const { return sensitive_; }
    bool containsSensitive() const;
    bool containsUnknown() const;
    Shape shape() const { return shape_; }
    /// Console text left out some members or elements, so an element's position here may not be its index.
    bool isPartial() const { return partial_; }

    Value asSensitive(bool sensitive = true) const;
    Value asShape(Shape shape) const;
    Value asPartial() const;
    /// This collection's marks and shape, around other content.
    Value withElements(std::vector<Value> elements) const;
    Value withMembers(std::vector<Member> members) const;

    /// Of the content alone, as is equality. Not stable between builds: never store it.
    std::size_t hash() const;
    /// Two unknowns are equal here; see `surelySame`.
    friend bool operator==(const Value& left, const Value& right) {
        return left.kind_ == right.kind_ && (left.content_ == right.content_ || left.hasContentOf(right));
    }
    /// Equal, and known to be without a look inside.
    bool sharesContentWith(const Value& other) const { return kind_ == other.kind_ && content_ == other.content_; }

private:
    struct Content;
    template <class Data>
    struct Holding;
    template <class Data>
    const Data& data() const {
        return static_cast<const Holding<Data>&>(*content_).data;
    }
    static const std::string noText;
    static const Value absent;

    Value(Kind kind, std::shared_ptr<const Content> content) : content_(std::move(content)), kind_(kind) {}
    static Value scalar(Kind kind, std::string text);
    Value withContentOf(const Value& other) const;
    bool hasContentOf(const Value& other) const;

    /// Null for whatever is empty.
    std::shared_ptr<const Content> content_;
    Kind kind_ = Kind::Absent;
    Shape shape_ = Shape::Unstated;
    bool sensitive_ = false;
    bool partial_ = false;
};

struct Value::Member {
    std::string name;
    Value value;

    friend bool operator==(const Member&, const Member&) = default;
};

struct Value::Content {
    std::size_t hash = 0;
    std::uint32_t weight = 0;
    bool holdsUnknown = false;
    bool holdsSensitive = false;

    void weigh(std::size_t bytes);
    void absorb(const Value& child);
};

template <class Data>
struct Value::Holding : Content {
    Data data;
};

inline const std::string& Value::text() const {
    return content_ && !isContainer() ? data<std::string>() : noText;
}

inline std::span<const Value> Value::elements() const {
    return content_ && isArray() ? data<std::vector<Value>>() : std::span<const Value>();
}

inline std::span<const Value::Member> Value::members() const {
    return content_ && isObject() ? data<std::vector<Member>>() : std::span<const Member>();
}

inline std::size_t Value::size() const {
    return isArray() ? elements().size() : members().size();
}

inline bool Value::containsSensitive() const {
    return sensitive_ || (content_ && content_->holdsSensitive);
}

inline bool Value::containsUnknown() const {
    return isUnknown() || (content_ && content_->holdsUnknown);
}

/// As `left.compare(right)`. Names mostly differ in their first letters, where a call to `memcmp` costs more than it
/// saves.
inline int compareNames(std::string_view left, std::string_view right) {
    return !left.empty() && !right.empty() && left[0] != right[0]
               ? static_cast<unsigned char>(left[0]) - static_cast<unsigned char>(right[0])
               : left.compare(right);
}

/// The one of `sorted` whose `name` this is, or null.
template <class Named>
const Named* findByName(std::span<const Named> sorted, std::string_view name) {
    while (!sorted.empty()) {
        const std::size_t middle = sorted.size() / 2;
        const int order = compareNames(sorted[middle].name, name);
        if (order == 0)
            return &sorted[middle];
        sorted = order < 0 ? sorted.subspan(middle + 1) : sorted.first(middle);
    }
    return nullptr;
}

/// Equal, and with nothing unknown that could turn out otherwise.
inline bool surelySame(const Value& left, const Value& right) {
    return !left.containsUnknown() && left == right;
}

inline std::size_t combineHashes(std::size_t seed, std::size_t next) {
    const std::uint64_t mixed = (seed ^ (next + 0x9e3779b97f4a7c15ULL)) * 0xff51afd7ed558ccdULL;
    return mixed ^ (mixed >> 32);
}

} // namespace tfloupe
