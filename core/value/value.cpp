#include "core/value/value.h"

#include <algorithm>

namespace tfloupe {

constinit const Value Value::absent;
const std::string Value::noText;

void Value::Content::weigh(std::size_t bytes) {
    weight = std::min<std::size_t>(weight + bytes, UINT32_MAX);
}

void Value::Content::absorb(const Value& child) {
    weigh(child.weight());
    hash = combineHashes(hash, child.hash());
    holdsUnknown |= child.containsUnknown();
    holdsSensitive |= child.containsSensitive();
}

Value Value::boolean(bool value) {
    static const Value yes = scalar(Kind::Bool, "true");
    static const Value no = scalar(Kind::Bool, "false");
    // Not owned, so that threads do not contend for a reference count.
    return {Kind::Bool, {std::shared_ptr<const Content>(), (value ? yes : no).content_.get()}};
}

Value Value::number(std::string text) {
    return scalar(Kind::Number, std::move(text));
}

Value Value::string(std::string text) {
    return scalar(Kind::String, std::move(text));
}

Value Value::scalar(Kind kind, std::string text) {
    if (text.empty())
        return {kind, nullptr};
    auto content = std::make_shared<Holding<std::string>>();
    content->hash = std::hash<std::string>{}(text);
    content->weigh(text.size());
    content->data = std::move(text);
    return {kind, std::move(content)};
}

Value Value::array(std::vector<Value> elements) {
    if (elements.empty())
        return {Kind::Array, nullptr};
    auto content = std::make_shared<Holding<std::vector<Value>>>();
    for (const Value& element : elements)
        content->absorb(element);
    content->data = std::move(elements);
    return {Kind::Array, std::move(content)};
}

Value Value::object(std::vector<Member> members) {
    if (members.empty())
        return {Kind::Object, nullptr};
    const auto isOutOfOrder = [](const Member& left, const Member& right) {
        return compareNames(left.name, right.name) >= 0;
    };
    if (std::ranges::adjacent_find(members, isOutOfOrder) != members.end()) {
        std::ranges::reverse(members);
        std::ranges::stable_sort(members, {}, &Member::name);
        members.erase(std::ranges::unique(members, {}, &Member::name).begin(), members.end());
    }
    auto content = std::make_shared<Holding<std::vector<Member>>>();
    for (const Member& member : members) {
        content->hash = combineHashes(content->hash, std::hash<std::string>{}(member.name));
        content->weigh(member.name.size());
        content->absorb(member.value);
    }
    content->data = std::move(members);
    return {Kind::Object, std::move(content)};
}

const Value& Value::operator[](std::string_view name) const {
    const Member* found = findByName(members(), name);
    return found ? found->value : absent;
}

std::size_t Value::weight() const {
    return sizeof(Value) + (content_ ? content_->weight : 0);
}

Value Value::asSensitive(bool sensitive) const {
    Value copy = *this;
    copy.sensitive_ = sensitive;
    return copy;
}

Value Value::asShape(Shape shape) const {
    Value copy = *this;
    copy.shape_ = shape;
    return copy;
}

Value Value::asPartial() const {
    Value copy = *this;
    copy.partial_ = true;
    return copy;
}

Value Value::withElements(std::vector<Value> elements) const {
    return withContentOf(array(std::move(elements)));
}

Value Value::withMembers(std::vector<Member> members) const {
    return withContentOf(object(std::move(members)));
}

Value Value::withContentOf(const Value& other) const {
    Value copy = *this;
    copy.kind_ = other.kind_;
    copy.content_ = other.content_;
    return copy;
}

std::size_t Value::hash() const {
    return combineHashes(static_cast<std::size_t>(kind_), content_ ? content_->hash : 0);
}

bool Value::hasContentOf(const Value& other) const {
    if (!content_ || !other.content_ || content_->hash != other.content_->hash)
        return false;
    return isArray()    ? std::ranges::equal(elements(), other.elements())
           : isObject() ? std::ranges::equal(members(), other.members())
                        : text() == other.text();
}

} // namespace tfloupe
