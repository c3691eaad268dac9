#include "core/evaluation/unknowns.h"

#include "core/schema/knowledge.h"

namespace tfloupe {

Answer isLeftToProvider(const UnknownPlace& place, const std::function<bool()>& usesLegacySdk) {
    const Type* type = place.type;
    if (type && type->isComputedOnly())
        return Answer::Yes;
    if (type && !type->computed && !(type->syntax == Type::Syntax::Block && usesLegacySdk()))
        return Answer::No;
    const Answer isSet = place.written.isSet(type, place.prior);
    if (isSet == Answer::No || (isSet == Answer::Unsure && toString(place.path) == "id"))
        return Answer::Yes;
    // An expression that cannot be unknown must have given null.
    const Answer mayBeUnknown = isSet == Answer::Yes ? place.written.mayBeUnknown() : Answer::Unsure;
    return mayBeUnknown == Answer::Unsure ? Answer::Unsure : mayBeUnknown == Answer::No ? Answer::Yes : Answer::No;
}

Answer isLeftToProvider(const Unit& unit, const Entry& entry, const Change& change, const Row& row) {
    const Result<Address> address = entry.isResource() ? parseAddress(entry.address) : failure(Error());
    if (!address)
        return Answer::No;
    const Path path = row.attributePath();
    const Written written = Written(unit, *address).at(path, change.after);
    return isLeftToProvider({path, valueAt(change.before, path), row.type, written},
                            [&] { return providerFactsOf(entry.type).mayUseLegacySdk; });
}

} // namespace tfloupe
