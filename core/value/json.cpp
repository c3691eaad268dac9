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

/// `pending` holds the members of the objects under way, so that each object is allocated once, at its size.
Value decodeJson(simdjson::ondemand::value json, std::size_t depth, std::vector<Value::Member>& pending) {
    using simdjson::ondemand::json_type;
    if (depth > limits::nestingDepth)
        throw NestedTooDeep{};
    switch (json.type()) {
    case json_type::object: {
        const std::ptrdiff_t first = std::ssize(pending);
        for (simdjson::ondemand::field field : json.get_object()) {
            std::string name(field.unescaped_key().value());
            Value member = decodeJson(field.value(), depth + 1, pending);
            pending.push_back({std::move(name), std::move(member)});
        }
        std::vector<Value::Member> members(std::move_iterator(pending.begin() + first),
                                           std::move_iterator(pending.end()));
        pending.resize(first);
        return Value::object(std::move(members));
    }
    case json_type::array: {
        std::vector<Value> elements;
        for (simdjson::ondemand::value element : json.get_array())
            elements.push_back(decodeJson(element, depth + 1, pending));
        return Value::array(std::move(elements));
    }
    case json_type::string:
        return Value::string(std::string(json.get_string().value()));
    case json_type::boolean:
        return Value::boolean(json.get_bool());
    default:
        const std::string_view token = trimmed(json.raw_json_token());
        if (token == "null")
            return Value::null();
        if (!isJsonNumber(token))
            throw simdjson::simdjson_error(simdjson::NUMBER_ERROR);
        return Value::number(std::string(token));
    }
}

struct JsonDecoder {
    simdjson::ondemand::parser parser;
    std::string buffer;
    std::vector<Value::Member> pending;

    Result<Value> decode(std::string_view json) {
        // simdjson needs a padded copy anyway; the brackets let a bare scalar take the same road as the rest.
        buffer.reserve(json.size() + 2 + simdjson::SIMDJSON_PADDING);
        buffer.assign("[").append(json).append("]");
        pending.clear();
        try {
            simdjson::ondemand::document document = parser.iterate(buffer.data(), buffer.size(), buffer.capacity());
            const Value wrapped = decodeJson(document.get_value(), 0, pending);
            if (wrapped.size() != 1 || !document.current_location().error())
                return failure("The JSON is not one value.");
            return wrapped.at(0);
        } catch (const simdjson::simdjson_error& error) {
            return failure("The JSON is damaged: {}", error.what());
        } catch (const NestedTooDeep&) {
            return failure("The JSON is nested deeper than the limit of {} levels.", limits::nestingDepth);
        }
    }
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

Result<Value> parseJson(std::string_view json) {
    // Reusing the buffers makes small texts cheap; a large text's buffers should not linger.
    thread_local JsonDecoder reused;
    return json.size() < limits::mebibyte ? reused.decode(json) : JsonDecoder().decode(json);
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
