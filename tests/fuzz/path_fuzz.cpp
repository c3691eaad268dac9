#include "core/value/address.h"
#include "tests/fuzz/exercise.h"

namespace {

/// Printing replaces bytes that are not UTF-8, so it is the printed form that must be stable.
template <class Parse>
void requireRoundTrip(std::string_view text, Parse parse) {
    using tfloupe::toString;
    if (const auto parsed = parse(text)) {
        const std::string printed = toString(*parsed);
        const auto again = parse(printed);
        tfloupe::fuzz::require(again && toString(*again) == printed, "what is printed parses back");
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace tfloupe;
    const std::string_view text = fuzz::textOf(data, size);
    requireRoundTrip(text, parseAddress);
    requireRoundTrip(text, parseModulePath);
    // A path that begins with a key is printed like a JSON array, and no resource has such a path.
    if (const Result<Path> path = parsePath(text); path && path->front().kind == Step::Kind::Attribute)
        requireRoundTrip(text, parsePath);
    return 0;
}
