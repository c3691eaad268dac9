#include "core/document/json_outline.h"

#include "core/value/json.h"
#include "core/value/limits.h"

#include <bit>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace tfloupe {
namespace {

constexpr std::size_t outlineBlockBytes = 64;

/// One bit for each byte of a block.
struct ByteKinds {
    std::uint64_t quotes = 0;
    std::uint64_t backslashes = 0;
    std::uint64_t brackets = 0;
    std::uint64_t controls = 0;
};

std::optional<ByteKinds> kindsOfBlock([[maybe_unused]] const char* block) {
#ifdef __SSE2__
    ByteKinds kinds;
#pragma GCC unroll 4
    for (std::size_t at = 0; at < outlineBlockBytes; at += sizeof(__m128i)) {
        const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(block + at));
        const auto bitsOf = [at](__m128i hits) { return static_cast<std::uint64_t>(_mm_movemask_epi8(hits)) << at; };
        const auto equal = [](__m128i those, char c) { return _mm_cmpeq_epi8(those, _mm_set1_epi8(c)); };
        // Square brackets differ from braces in one bit.
        const __m128i asBraces = _mm_or_si128(bytes, _mm_set1_epi8(0x20));
        kinds.quotes |= bitsOf(equal(bytes, '"'));
        kinds.backslashes |= bitsOf(equal(bytes, '\\'));
        kinds.brackets |= bitsOf(_mm_or_si128(equal(asBraces, '{'), equal(asBraces, '}')));
        kinds.controls |= bitsOf(equal(_mm_and_si128(bytes, _mm_set1_epi8(~0x1f)), 0));
    }
    return kinds;
#else
    return std::nullopt;
#endif
}

/// Follows strings from block to block.
class StringTracker {
public:
    /// The bytes of the next block that lie in a string.
    std::uint64_t next(const ByteKinds& kinds) {
        std::uint64_t escaped = std::exchange(isEscaping_, false) ? 1 : 0;
        for (std::uint64_t left = kinds.backslashes & ~escaped; left != 0;) {
            const std::uint64_t first = left & -left;
            escaped |= first << 1U;
            isEscaping_ = first << 1U == 0;
            left &= ~(first | first << 1U);
        }
        std::uint64_t inside = kinds.quotes & ~escaped;
#pragma GCC unroll 6
        for (unsigned shift = 1; shift < outlineBlockBytes; shift *= 2)
            inside ^= inside << shift;
        inside = isInside_ ? ~inside : inside;
        isInside_ = inside >> (outlineBlockBytes - 1) != 0;
        return inside;
    }

private:
    bool isEscaping_ = false;
    bool isInside_ = false;
};

/// Those of the members that are objects or arrays, without their names.
std::optional<std::vector<OutlinedMember>> collectionsIn(std::string_view json) {
    constexpr int memberDepth = 2;
    std::vector<OutlinedMember> members;
    StringTracker strings;
    int depth = 0;
    for (const char* block = json.data(); block < json.data() + json.size(); block += outlineBlockBytes) {
        const std::optional<ByteKinds> kinds = kindsOfBlock(block);
        const std::uint64_t inside = kinds ? strings.next(*kinds) : 0;
        if (!kinds || (kinds->controls & inside) != 0)
            return std::nullopt;
        for (std::uint64_t left = kinds->brackets & ~inside; left != 0; left &= left - 1) {
            const char* at = block + std::countr_zero(left);
            const bool opens = (*at | 0x20) == '{';
            const int level = depth + (opens ? 1 : 0);
            depth += opens ? 1 : -1;
            if (level > static_cast<int>(limits::nestingDepth))
                return std::nullopt;
            if (level > memberDepth + 1 || (level < memberDepth && opens))
                continue;
            if (level < memberDepth)
                return at == &json.back() ? std::optional(std::move(members)) : std::nullopt;
            if (opens)
                level == memberDepth ? members.push_back({{"", {at, 1}}}) : members.back().parts.push_back({at, 1});
            std::string_view& span = level == memberDepth ? members.back().json : members.back().parts.back();
            span = {span.data(), at + 1};
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<std::vector<OutlinedMember>> outlineJsonObject(std::string_view json) {
    json = trimmed(json);
    std::optional<std::vector<OutlinedMember>> collections = collectionsIn(json);
    if (!collections)
        return std::nullopt;
    // What is left without them is small, and simdjson reads the names and checks the punctuation.
    constexpr std::string_view hollow = "[]";
    std::string skeleton;
    const char* done = json.data();
    for (const OutlinedMember& collection : *collections)
        skeleton.append(std::exchange(done, collection.json.data() + collection.json.size()), collection.json.data())
            .append(hollow);
    const std::size_t size = skeleton.append(done, json.data() + json.size()).size();
    skeleton.resize(size + simdjson::SIMDJSON_PADDING);
    const Result<std::vector<JsonMember>> named = splitJsonObject({skeleton.data(), size});
    if (!named || !parseJson({skeleton.data(), size}))
        return std::nullopt;

    std::vector<OutlinedMember> members;
    auto collection = collections->begin();
    std::size_t leftOut = 0;
    for (const auto& [name, text] : *named) {
        members.push_back(
            text == hollow ? std::move(*collection++)
                           : OutlinedMember{{"", json.substr(text.data() - skeleton.data() + leftOut, text.size())}});
        members.back().name = name;
        leftOut += members.back().json.size() - text.size();
    }
    return members;
}

} // namespace tfloupe
