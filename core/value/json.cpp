#include "core/value/json.h"

#include "core/value/json_spans.h"
#include "core/value/limits.h"
#include "core/value/text.h"

namespace tfloupe {
namespace {

struct NestedTooDeep {};

/// simdjson checks a number only by converting it, which fails on the long ones that plans hold.
bool isJsonNumber(std::string_view text) {
    const auto take = [&](std::string_view choices) {
        const bool found = !text.empty() && choices.find(text.front()) != std::string_view::npos;
        text.remove_prefix(found ? 1 : 0);
        return found;
    };
    const auto digits = [&] {
        const std::size_t count = std::min(text.find_first_not_of("0123456789"), text.size());
        text.remove_prefix(count);
        return count > 0;
    };
    take("-");
    if (!digits() || (take(".") && !digits()))
        return false;
    if (take("eE")) {
        take("+-");
        return digits() && text.empty();
    }
    return text.empty();
}

class JsonDecoder {
public:
    Result<Value> decode(std::string_view json, JsonRoles roles) {
        // simdjson needs a padded copy anyway; the brackets let a bare scalar take the same road as the rest.
        buffer_.reserve(json.size() + 2 + simdjson::SIMDJSON_PADDING);
        buffer_.assign("[").append(json).append("]");
        pending_.clear();
        roles_ = roles;
        try {
            simdjson::ondemand::document document = parser_.iterate(buffer_.data(), buffer_.size(), buffer_.capacity());
            const Value wrapped = decodeValue(document.get_value(), 0, {});
            if (wrapped.size() != 1 || !document.current_location().error())
                return failure("The JSON is not one value.");
            return wrapped.at(0);
        } catch (const simdjson::simdjson_error& error) {
            return failure("The JSON is damaged: {}", error.what());
        } catch (const NestedTooDeep&) {
            return failure("The JSON is nested deeper than the limit of {} levels.", limits::nestingDepth);
        }
    }

private:
    using Json = simdjson::ondemand::value;
    using JsonKind = simdjson::ondemand::json_type;

    /// Whatever is as in `model` is shared with it.
    Value decodeValue(Json json, std::size_t depth, const Value& model) {
        if (depth > limits::nestingDepth)
            throw NestedTooDeep{};
        switch (json.type()) {
        case JsonKind::object:
            return decodeObject(json, depth, model);
        case JsonKind::array:
            return decodeArray(json, depth, model);
        case JsonKind::string: {
            const std::string_view text = json.get_string();
            return model.isString() && model.text() == text ? model : Value::string(std::string(text));
        }
        case JsonKind::boolean:
            return Value::boolean(json.get_bool());
        default:
            const std::string_view token = trimmed(json.raw_json_token());
            if (token == "null")
                return Value::null();
            if (!isJsonNumber(token))
                throw simdjson::simdjson_error(simdjson::NUMBER_ERROR);
            return model.isNumber() && model.text() == token ? model : Value::number(std::string(token));
        }
    }

    Value decodeArray(Json json, std::size_t depth, const Value& model) {
        const std::size_t first = pending_.size();
        bool isModel = model.isArray();
        for (Json element : json.get_array()) {
            const Value& like = model.at(pending_.size() - first);
            Value value = decodeValue(element, depth + 1, like);
            isModel = isModel && value.sharesContentWith(like);
            pending_.emplace_back(std::string_view(), std::move(value));
        }
        return takePending(first, false, isModel ? model : Value());
    }

    Value decodeObject(Json json, std::size_t depth, const Value& model) {
        const std::size_t first = pending_.size();
        bool isModel = model.isObject();
        std::span<const Value::Member> likes = model.members();
        for (simdjson::ondemand::field field : json.get_object()) {
            const std::string_view name = field.unescaped_key();
            const JsonRole role = roles_ ? roles_(name, depth) : JsonRole::Plain;
            if (role == JsonRole::Unwanted)
                continue;
            // Terraform writes members in order.
            int order = 1;
            for (; !likes.empty() && (order = compareNames(likes[0].name, name)) < 0; isModel = false)
                likes = likes.subspan(1);
            const Value previous =
                role == JsonRole::LikePrevious && pending_.size() > first ? pending_.back().second : Value();
            const Value& like = order == 0 ? likes[0].value : previous;
            likes = likes.subspan(order == 0 ? 1 : 0);
            Value value = role == JsonRole::Marks ? decodeMarks(field.value(), depth + 1)
                                                  : decodeValue(field.value(), depth + 1, like);
            isModel = isModel && order == 0 && value.sharesContentWith(like);
            pending_.emplace_back(name, std::move(value));
        }
        return takePending(first, true, isModel ? model : Value());
    }

    Value decodeMarks(Json json, std::size_t depth) {
        const JsonKind kind = json.type();
        if (depth > limits::nestingDepth || (kind != JsonKind::object && kind != JsonKind::array)) {
            const Value scalar = decodeValue(json, depth, {});
            return scalar.isTrue() ? scalar : Value();
        }
        const std::size_t first = pending_.size();
        bool marksAnything = false;
        if (kind == JsonKind::array) {
            for (Json element : json.get_array()) {
                Value marks = decodeMarks(element, depth + 1);
                marksAnything |= !marks.isAbsent();
                pending_.emplace_back(std::string_view(), std::move(marks));
            }
        } else {
            for (simdjson::ondemand::field field : json.get_object()) {
                const std::string_view name = field.unescaped_key();
                if (Value marks = decodeMarks(field.value(), depth + 1); !marks.isAbsent())
                    pending_.emplace_back(name, std::move(marks));
            }
            marksAnything = pending_.size() > first;
        }
        pending_.resize(marksAnything ? pending_.size() : first);
        return marksAnything ? takePending(first, kind == JsonKind::object, {}) : Value();
    }

    /// `same` begins with the same children, if it is not absent.
    Value takePending(std::size_t first, bool asObject, Value same) {
        const auto children = std::span(pending_).subspan(first);
        if (same.isAbsent() || same.size() != children.size()) {
            std::vector<Value::Member> members;
            std::vector<Value> elements;
            asObject ? members.reserve(children.size()) : elements.reserve(children.size());
            for (auto& [name, value] : children)
                asObject ? members.push_back({std::string(name), std::move(value)})
                         : elements.push_back(std::move(value));
            same = asObject ? Value::object(std::move(members)) : Value::array(std::move(elements));
        }
        pending_.resize(first);
        return same;
    }

    simdjson::ondemand::parser parser_;
    std::string buffer_;
    /// The children of the collections under way, so that each is allocated once, at its size.
    std::vector<std::pair<std::string_view, Value>> pending_;
    JsonRoles roles_ = nullptr;
};

void appendJson(std::string& out, const Value& value) {
    if (value.isContainer()) {
        const char* separator = "";
        out += value.isArray() ? '[' : '{';
        for (const Value& element : value.elements())
            appendJson(out += std::exchange(separator, ","), element);
        for (const auto& [name, member] : value.members())
            appendJson(out.append(std::exchange(separator, ",")).append(quoteJson(name)) += ':', member);
        out += value.isArray() ? ']' : '}';
    } else if (value.isString()) {
        out += quoteJson(value.text());
    } else {
        out += value.text().empty() ? "null" : value.text();
    }
}

} // namespace

Result<Value> parseJson(std::string_view json, JsonRoles roles) {
    // Reusing the buffers makes small texts cheap; a large text's buffers should not linger.
    thread_local JsonDecoder reused;
    return json.size() < limits::mebibyte ? reused.decode(json, roles) : JsonDecoder().decode(json, roles);
}

Result<std::vector<JsonMember>> splitJsonObject(std::string_view padded) {
    std::vector<JsonMember> members;
    try {
        simdjson::ondemand::parser parser;
        simdjson::ondemand::document document =
            parser.iterate(padded.data(), padded.size(), padded.size() + simdjson::SIMDJSON_PADDING);
        for (simdjson::ondemand::field field : document.get_object()) {
            std::string name(field.unescaped_key().value());
            members.push_back({std::move(name), skipJson(field.value())});
        }
    } catch (const simdjson::simdjson_error& error) {
        return failure("The JSON is damaged: {}", error.what());
    }
    return members;
}

std::string toJson(const Value& value) {
    std::string out;
    appendJson(out, value);
    return out;
}

std::string quoteJson(std::string_view text) {
    return '"' + escaped(text, Escaping::Json) + '"';
}

} // namespace tfloupe
