#pragma once

// For the few files that index JSON without decoding it: simdjson is slow to compile.

#include "core/value/result.h"
#include "core/value/text.h"

#include <simdjson.h>

namespace tfloupe {

/// Passes over a value and returns its text.
inline std::string_view skipJson(simdjson::ondemand::value value) {
    switch (value.type()) {
    case simdjson::ondemand::json_type::object:
    case simdjson::ondemand::json_type::array: {
        const bool isObject = value.type() == simdjson::ondemand::json_type::object;
        const std::string_view text =
            isObject ? value.get_object().value().raw_json() : value.get_array().value().raw_json();
        // simdjson 3.0 may include the token that follows.
        return text.substr(0, text.find_last_of(isObject ? '}' : ']') + 1);
    }
    default:
        return trimmed(value.raw_json_token());
    }
}

struct JsonMember {
    std::string name;
    std::string_view json;
};

/// An object's members, undecoded. The text must lie in `Bytes`, which has the padding that simdjson reads.
Result<std::vector<JsonMember>> splitJsonObject(std::string_view padded);

} // namespace tfloupe
