#include "core/secrets/source_expressions.h"

#include "core/schema/type.h"
#include "core/secrets/suspicion.h"
#include "core/source/references.h"

#include <algorithm>

namespace tfloupe {
namespace {

using ExpressionKind = hcl::Expression::Kind;

/// Functions whose result gives their arguments away.
bool passesArgumentsOn(std::string_view function) {
    constexpr std::string_view names[] = {"sensitive", "nonsensitive", "ephemeralasnull", "tostring",     "tomap",
                                          "tolist",    "toset",        "trimspace",       "chomp",        "coalesce",
                                          "try",       "merge",        "base64encode",    "base64decode", "base64gzip",
                                          "bcrypt",    "jsonencode",   "yamlencode",      "urlencode"};
    return std::ranges::count(names, function) > 0;
}

/// More than the punctuation that joins what it interpolates.
bool holdsOwnText(const hcl::Expression& pattern, Secrecy secrecy) {
    return std::ranges::any_of(pattern.operands, [&](const hcl::Expression& part) {
        return part.isString() && (secrecy == Secrecy::Certain || couldBeCredential(part.value)) &&
               std::ranges::any_of(part.value.text(), [](char c) { return isAsciiLetter(c) || isAsciiDigit(c); });
    });
}

} // namespace

Secrecy secrecyOfName(std::string_view name) {
    return name.ends_with(writeOnlySuffix) ? Secrecy::Certain
           : isCredentialName(name)        ? Secrecy::Suspected
                                           : Secrecy::None;
}

void SecretExpressions::read(const Site& site, const hcl::Expression& expression, Secrecy secrecy, bool isWhole) {
    const std::span<const hcl::Expression> operands = expression.operands;
    if (const std::optional<Path> path = secrecy != Secrecy::None ? hcl::asTraversal(expression) : std::nullopt) {
        if (const Located<hcl::Argument> each =
                toString(*path) == "each.value" ? std::exchange(forEach_, {}) : Located<hcl::Argument>())
            read({site.module, each}, each->value, secrecy, isWhole);
        else if (isWhole)
            refer_(site.module, *path, secrecy);
        return;
    }
    switch (expression.kind) {
    case ExpressionKind::Literal:
        return fromLiteral(site, expression, secrecy, isWhole);
    case ExpressionKind::Object:
        return fromObject(site, expression, secrecy);
    case ExpressionKind::Template:
        if (secrecy != Secrecy::None && holdsOwnText(expression, secrecy))
            return fromTemplate(site, expression, secrecy);
        return fromOperands(site, operands, operands.size() == 1 ? secrecy : Secrecy::None, isWhole);
    case ExpressionKind::Index:
        // Which element is taken is not known, so each may be.
        read(site, operands.back(), Secrecy::None, false);
        return read(site, operands.front(), secrecy, isWhole);
    case ExpressionKind::Conditional:
        read(site, operands.front(), Secrecy::None, false);
        return fromOperands(site, operands.subspan(1), secrecy, isWhole);
    case ExpressionKind::Call:
        if (expression.name == "sensitive")
            return fromOperands(site, operands, Secrecy::Certain, true);
        if (passesArgumentsOn(expression.name))
            return fromOperands(site, operands, secrecy, isWhole);
        // A file's name or a map's key is no secret, but a lookup's default or a part of a join may be.
        return fromOperands(site, operands.subspan(operands.empty() ? 0 : 1),
                            expression.name == "element" ? Secrecy::None : secrecy, false);
    default:
        return fromOperands(site, operands, expression.kind == ExpressionKind::Tuple ? secrecy : Secrecy::None,
                            isWhole);
    }
}

void SecretExpressions::fromOperands(const Site& site, std::span<const hcl::Expression> operands, Secrecy secrecy,
                                     bool isWhole) {
    for (const hcl::Expression& operand : operands)
        read(site, operand, secrecy, isWhole);
}

/// What it works out to is not known here, but its own text is part of that.
void SecretExpressions::fromTemplate(const Site& site, const hcl::Expression& pattern, Secrecy secrecy) {
    constexpr std::size_t shortestTellingPart = 16;
    hide(site, pattern);
    for (const hcl::Expression& part : pattern.operands) {
        std::string_view text = trimmed(part.value.text());
        while (!text.empty() && !isAsciiLetter(text.back()) && !isAsciiDigit(text.back()))
            text.remove_suffix(1);
        if (secrecy == Secrecy::Certain && !contains(text, "\n") && !readsAsName(text) && !isCloudIdentifier(text) &&
            (text.size() >= shortestTellingPart || looksLikePassword(text)))
            secrets_.addPassage(text, {{0, text.size()}});
    }
}

void SecretExpressions::fromObject(const Site& site, const hcl::Expression& object, Secrecy outer) {
    const hcl::Expression* label =
        hcl::memberOf(object, "name") ? hcl::memberOf(object, "name") : hcl::memberOf(object, "key");
    const bool inherits = outer == Secrecy::Certain || (outer == Secrecy::Suspected && !label);
    for (std::size_t i = 0; i + 1 < object.operands.size(); i += 2) {
        const hcl::Expression& key = object.operands[i];
        const Secrecy named = secrecyOfName((key.value.text() == "value" && label ? *label : key).value.text());
        const std::string& name = key.value.text();
        if (outer == Secrecy::Certain &&
            (looksGenerated(name) || (looksLikePassword(name) && named == Secrecy::None))) {
            hide(site, key);
            secrets_.add(key.value);
        }
        read(site, object.operands[i + 1], std::max(named, inherits ? outer : Secrecy::None), named != Secrecy::None);
    }
}

void SecretExpressions::fromLiteral(const Site& site, const hcl::Expression& literal, Secrecy secrecy, bool isWhole) {
    const Value& value = literal.value;
    if (secrecy == Secrecy::None || value.isBlank() || value.kind() == Value::Kind::Bool ||
        (secrecy == Secrecy::Suspected && !couldBeCredential(value)))
        return;
    hide(site, literal);
    const bool isTelling = secrecy == Secrecy::Certain || value.text().size() >= shortestSuspectedCopy;
    if ((isWhole && isTelling) || looksGenerated(value.text()))
        secrets_.add(value);
    else if (secrecy == Secrecy::Certain && site.argument->name == "default")
        secrets_.add(Value::array({value}));
}

void SecretExpressions::hide(const Site& site, const hcl::Expression& expression) {
    const TextRange whole = site.argument->range;
    if (expression.range.begin < whole.begin || expression.range.end > whole.end)
        return;
    Passage& passage = passages_[site.argument.node];
    passage.text = site.argument.text();
    TextRange part{expression.range.begin - whole.begin, expression.range.end - whole.begin};
    if (part.size() > 2 && part.of(passage.text).starts_with('"') && part.of(passage.text).ends_with('"'))
        part = {part.begin + 1, part.end - 1};
    passage.parts.push_back(part);
}

void SecretExpressions::addPassages() {
    for (auto& [argument, found] : std::exchange(passages_, {}))
        secrets_.addPassage(found.text, std::move(found.parts));
}

} // namespace tfloupe
