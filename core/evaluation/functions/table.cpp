#include "core/evaluation/functions/table.h"

#include "core/value/limits.h"

#include <algorithm>
#include <unordered_map>

namespace tfloupe::evaluation {
namespace {

const Function* findFunction(std::string_view name) {
    static const auto byName = [] {
        std::unordered_map<std::string_view, const Function*> all;
        for (const Functions group :
             {collectionFunctions(), conversionFunctions(), encodingFunctions(), formatFunctions(), networkFunctions(),
              numberFunctions(), patternFunctions(), setFunctions(), textFunctions(), timeFunctions(), yamlFunctions()})
            for (const Function& function : group)
                all[function.name] = &function;
        return all;
    }();
    const auto found = byName.find(name.starts_with("core::") ? name.substr(6) : name);
    return found == byName.end() ? nullptr : found->second;
}

/// A letter for each argument. Nothing if there are too few or too many.
std::optional<std::string> parametersFor(std::string_view signature, std::size_t count) {
    const bool repeats = signature.ends_with('*');
    std::string letters(signature.substr(0, signature.size() - (repeats ? 1 : 0)));
    const std::size_t least = std::min(letters.find('|'), letters.size() - (repeats ? 1 : 0));
    std::erase(letters, '|');
    if (count < least || (count > letters.size() && !repeats))
        return std::nullopt;
    letters.resize(count, letters.back());
    return letters;
}

Traced asParameter(const Traced& argument, char letter) {
    static const ValueType string{TypeKind::String};
    static const ValueType number{TypeKind::Number};
    static const ValueType strings = collectionOf(TypeKind::List, string);
    static const ValueType list = collectionOf(TypeKind::List, {});
    static const ValueType set = collectionOf(TypeKind::Set, {});
    const Value& value = argument.value();
    if ((value.isNull() && letter != 'a') || (letter == 'q' && !value.isArray() && !value.isUnknown()))
        return {};
    if (letter == 'a' || letter == 'v' || letter == 'q')
        return argument;
    Traced converted = convert(argument, letter == 's'   ? string
                                         : letter == 'S' ? strings
                                         : letter == 'L' ? list
                                         : letter == 'T' ? set
                                                         : number);
    if (letter == 'i' && converted.isKnown() && !integerIn(converted.value()))
        return contains(converted.value().text(), ".") ? Traced() : cannotTell();
    return converted;
}

} // namespace

bool isVolatileFunction(std::string_view name) {
    return name == "timestamp" || name == "plantimestamp" || name == "uuid" || name == "bcrypt";
}

Traced callFunction(std::string_view name, const std::vector<Traced>& given) {
    const auto error = [&] { return Traced(Value(), readsOfAll(given)); };
    if (std::ranges::any_of(given, &Traced::isError))
        return error();
    const Function* function = findFunction(name);
    if (!function)
        return Traced::unknownFrom(name, given, {isVolatileFunction(name) ? TypeKind::String : TypeKind::Unsure});
    const std::optional<std::string> letters = parametersFor(function->signature, given.size());
    if (!letters)
        return error();

    // Converting a value that has no type yet gives one without a type.
    if ((name == "tomap" || name == "tolist" || name == "toset") && given[0].value().isUnknown() &&
        given[0].type().isDecoded)
        return Traced::unknownFrom(name, given, given[0].type());

    std::vector<Traced> arguments;
    bool isCallable = true;
    std::size_t weight = 0;
    for (std::size_t i = 0; i < given.size(); ++i) {
        const Value& value = arguments.emplace_back(asParameter(given[i], (*letters)[i])).value();
        if (value.isAbsent())
            return error();
        isCallable =
            isCallable && !(function->plain ? value.containsUnknown() : value.isUnknown() && (*letters)[i] != 'a');
        weight += value.weight();
    }
    // No function gives more than a few times what it is given without checking, and one argument is within the limit.
    isCallable = isCallable && (given.size() < 3 || weight <= 4 * limits::evaluatedBytes);

    Traced result = cannotTell();
    if (isCallable && function->plain) {
        std::vector<Value> values;
        for (const Traced& argument : arguments)
            values.push_back(argument.value());
        const Value value = function->plain(values);
        result = value.isUnknown() ? cannotTell() : madeFrom(value, given);
    } else if (isCallable) {
        result = function->tracing(arguments);
    }
    if (result.isError())
        return error();
    if (!result.value().isUnknown() || result.identity())
        return result;
    return Traced::unknownFrom(name, given,
                               {.kind = TypeKind::Unsure, .isDecoded = name == "jsondecode" || name == "yamldecode"});
}

} // namespace tfloupe::evaluation
