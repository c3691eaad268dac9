#pragma once

#include "core/value/path.h"

#include <nlohmann/json.hpp>

namespace tfloupe {

using Json = nlohmann::ordered_json;

inline Json pathJson(PathView path) {
    Json steps = Json::array();
    for (const Step& step : path)
        steps.push_back(step.isIndex() ? Json(step.index) : Json(step.name));
    return steps;
}

inline Json textOrNull(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

/// ASCII only, so that no control or bidirectional character reaches a terminal.
inline std::string dumpJson(const Json& json, int indent = 2) {
    return json.dump(indent, ' ', true, Json::error_handler_t::replace);
}

} // namespace tfloupe
