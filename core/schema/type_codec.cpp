#include "core/schema/type_codec.h"

#include "core/value/limits.h"

#include <array>

// A type is a byte for its kind, syntax and SDK, a byte of flags, its name, a zero, its children and `endOfChildren`.
// Format 1 has no SDK, and zeros in its place. Format 3 adds a fourth syntax, for blocks of which there is at most one.

namespace tfloupe {
namespace {

constexpr char endOfChildren = '\xff';
constexpr unsigned kindsPerSyntax = 16;
constexpr unsigned loneBlockSyntax = 3;
constexpr unsigned formsPerSdk = 4 * kindsPerSyntax;
constexpr std::array storedFlags{&Type::required,  &Type::optional,     &Type::computed,      &Type::sensitive,
                                 &Type::writeOnly, &Type::apiWriteOnly, &Type::apiCreateOnly, &Type::apiReadOnly};

void appendEncoded(const Type& type, std::string& bytes) {
    unsigned flags = 0;
    for (std::size_t bit = 0; bit < storedFlags.size(); ++bit)
        flags |= static_cast<unsigned>(type.*storedFlags[bit]) << bit;
    const unsigned syntax = type.holdsAtMostOne ? loneBlockSyntax : static_cast<unsigned>(type.syntax);
    bytes += static_cast<char>(static_cast<unsigned>(type.sdk) * formsPerSdk + syntax * kindsPerSyntax +
                               static_cast<unsigned>(type.kind));
    bytes += static_cast<char>(flags);
    bytes.append(type.name, 0, type.name.find('\0'));
    bytes += '\0';
    for (const Type& child : type.children)
        appendEncoded(child, bytes);
    bytes += endOfChildren;
}

bool takeEncoded(std::string_view& bytes, Type& type, std::size_t depth) {
    const std::size_t nameEnd = bytes.find('\0', 2);
    if (nameEnd == std::string_view::npos || depth > limits::nestingDepth)
        return false;
    const auto form = static_cast<unsigned char>(bytes[0]);
    type.kind = static_cast<Type::Kind>(form % kindsPerSyntax);
    const unsigned syntax = form % formsPerSdk / kindsPerSyntax;
    type.holdsAtMostOne = syntax == loneBlockSyntax;
    type.syntax = type.holdsAtMostOne ? Type::Syntax::Block : static_cast<Type::Syntax>(syntax);
    type.sdk = static_cast<Sdk>(form / formsPerSdk);
    if (type.kind > Type::Kind::Object || type.sdk > Sdk::Modern)
        return false;
    for (std::size_t bit = 0; bit < storedFlags.size(); ++bit)
        type.*storedFlags[bit] = (static_cast<unsigned char>(bytes[1]) >> bit & 1U) != 0;
    type.name = bytes.substr(2, nameEnd - 2);
    bytes.remove_prefix(nameEnd + 1);
    while (!bytes.starts_with(endOfChildren))
        if (!takeEncoded(bytes, type.children.emplace_back(), depth + 1))
            return false;
    bytes.remove_prefix(1);
    return true;
}

} // namespace

std::string encodeType(const Type& type) {
    std::string bytes;
    appendEncoded(type, bytes);
    return bytes;
}

std::optional<Type> decodeType(std::string_view bytes) {
    Type type;
    if (!takeEncoded(bytes, type, 0) || !bytes.empty())
        return std::nullopt;
    return type;
}

} // namespace tfloupe
