#include "core/document/json_nesting.h"

#include "core/value/limits.h"

#include <algorithm>

namespace tfloupe {
namespace {

/// Those in strings too.
std::size_t openingBracketsIn(std::string_view json) {
    const auto opens = [](char c) { return c == '{' || c == '['; };
    // In blocks of a fixed size, which compilers turn into vector instructions.
    constexpr std::size_t block = 128;
    std::size_t count = 0;
    for (; json.size() >= block; json.remove_prefix(block)) {
        std::uint8_t inBlock = 0;
        for (std::size_t i = 0; i < block; ++i)
            inBlock += opens(json[i]) ? 1 : 0;
        count += inBlock;
    }
    return count + std::ranges::count_if(json, opens);
}

/// Resources are most of a file, and nearly all have too few brackets to be worth entering.
enum class Region : std::uint8_t { AboveResources, ListOfResources, InsideResource };

/// `levels` may still be opened.
bool goesDeeperThan(std::size_t levels, simdjson::ondemand::value value, Region region) {
    using simdjson::ondemand::json_type;
    const json_type type = value.type();
    if (type != json_type::array && type != json_type::object)
        return false;
    if (levels == 0)
        return true;
    if (type == json_type::array) {
        for (simdjson::ondemand::value element : value.get_array())
            if (goesDeeperThan(levels - 1, element, region))
                return true;
        return false;
    }
    simdjson::ondemand::object object = value.get_object();
    if (region == Region::ListOfResources) {
        if (openingBracketsIn(object.raw_json()) <= levels)
            return false;
        object.reset().value();
        region = Region::InsideResource;
    }
    for (simdjson::ondemand::field field : object) {
        const bool lists = region == Region::AboveResources && field.unescaped_key().value().starts_with("resource");
        if (goesDeeperThan(levels - 1, field.value(), lists ? Region::ListOfResources : region))
            return true;
    }
    return false;
}

} // namespace

bool isNestedTooDeep(simdjson::ondemand::document& document) {
    const bool isTooDeep = goesDeeperThan(limits::nestingDepth, document.get_value(), Region::AboveResources);
    document.rewind();
    return isTooDeep;
}

} // namespace tfloupe
