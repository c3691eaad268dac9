#include "core/search/query.h"

#include "core/value/text.h"

#include <algorithm>
#include <array>

namespace tfloupe {
namespace {

/// In the order of `Query::Field`, from `Action`.
constexpr std::array<std::string_view, 7> queryFieldNames{
    "action:", "type:", "module:", "attr:", "mark:", "risk:", "only:"};
constexpr std::string_view querySpaces = " \t\r\n";

struct ActionWord {
    std::string_view word;
    bool (*holds)(const Entry&);
};

template <Action Wanted>
bool hasAction(const Entry& entry) {
    return entry.action == Wanted && entry.section != Section::Drift;
}

bool isLeftAsItIs(const Entry& entry) {
    return entry.section == Section::Resource && !entry.isChanged();
}

constexpr ActionWord actionWords[] = {
    {"create", hasAction<Action::Create>},
    {"update", hasAction<Action::Update>},
    {"replace", hasAction<Action::Replace>},
    {"delete", hasAction<Action::Delete>},
    {"destroy", [](const Entry& entry) { return entry.section <= Section::Deferred && entry.destroys(); }},
    {"read", hasAction<Action::Read>},
    {"forget", hasAction<Action::Forget>},
    {"open", hasAction<Action::Open>},
    {"import", [](const Entry& entry) { return entry.importing; }},
    {"move", [](const Entry& entry) { return entry.isMoved(); }},
    {"drift", [](const Entry& entry) { return entry.section == Section::Drift; }},
    {"tainted", [](const Entry& entry) { return entry.tainted; }},
    {"no-op", isLeftAsItIs},
    {"unchanged", isLeftAsItIs},
};

bool isNamedBy(std::string_view name, std::string_view typed, bool exact) {
    return exact ? name == typed : name.starts_with(typed);
}

bool actionIsNamedBy(const Entry& entry, std::string_view typed, bool exact) {
    if (entry.action == Action::Other && isNamedBy(entry.verbs, typed, exact))
        return true;
    return std::ranges::any_of(actionWords, [&](const ActionWord& action) {
        return isNamedBy(action.word, typed, exact) && action.holds(entry);
    });
}

bool moduleIsNamedBy(const Entry& entry, const std::string& typed, bool exact) {
    if (entry.module.empty())
        return typed == "root" && entry.isResource();
    const std::string module = foldedCase(entry.module);
    const std::string wanted = typed.starts_with("module.") ? typed : "module." + typed;
    if (!exact)
        return contains(module, wanted);
    return module == wanted || module.starts_with(wanted + '.') || module.starts_with(wanted + '[');
}

std::uint8_t marksNamedBy(std::string typed, bool exact) {
    std::ranges::replace(typed, '-', '_');
    Row named;
    for (const Mark mark : allMarks)
        if (isNamedBy(nameOf(mark), typed, exact))
            named.set(mark);
    return named.marks;
}

/// `tags["Own` is on its way to being a path.
std::string typedPathNames(const std::string& typed) {
    for (const char* ending : {"", "]", "\"]"})
        if (const Result<Path> path = parsePath(typed + ending); path && !dottedNames(*path).empty())
            return dottedNames(*path);
    return "." + typed.substr(0, typed.find_last_not_of(".[\"") + 1);
}

/// Takes a phrase, from after its opening quote, off the front of `text`.
std::string takePhrase(std::string_view& text) {
    std::string phrase;
    std::size_t at = 0;
    for (; at < text.size() && text[at] != '"'; ++at) {
        if (text.substr(at).starts_with("\\\"") || text.substr(at).starts_with("\\\\"))
            ++at;
        phrase += text[at];
    }
    text.remove_prefix(std::min(at + 1, text.size()));
    return phrase;
}

/// A key in a word, as in `jobs["a b"]`, keeps its quotes and spaces.
std::string takeQueryWord(std::string_view& text) {
    std::size_t end = 0;
    while (end < text.size() && !contains(querySpaces, text.substr(end, 1)))
        end = text.substr(end).starts_with("[\"") ? std::min(text.find("\"]", end + 2), text.size()) : end + 1;
    std::string word(text.substr(0, end));
    text.remove_prefix(end);
    return word;
}

/// The field that `word` begins with but for an ending, a lost letter or two swapped. `s3:GetObject` is like none.
std::string_view fieldMisspeltIn(std::string_view word) {
    const std::string_view typed = word.substr(0, word.find(':'));
    for (const std::string_view field : queryFieldNames) {
        const std::string_view name = field.substr(0, field.size() - 1);
        bool isNear = typed.starts_with(name) && (typed.size() == name.size() + 1 || typed == "attribute");
        isNear |= std::ranges::is_permutation(typed, name);
        for (std::size_t i = 0; i < name.size(); ++i)
            isNear |= typed == std::string(name).erase(i, 1);
        if (isNear && typed.size() < word.size())
            return field;
    }
    return {};
}

bool takePrefix(std::string_view& text, std::string_view prefix) {
    const bool found = asciiLower(text.substr(0, prefix.size())) == prefix;
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}

} // namespace

Query Query::parse(std::string_view text) {
    Query query;
    while (!text.empty()) {
        text.remove_prefix(std::min(text.find_first_not_of(querySpaces), text.size()));
        const bool negated = takePrefix(text, "-");
        Field field = Field::Word;
        for (std::size_t i = 0; i < queryFieldNames.size() && field == Field::Word; ++i)
            if (takePrefix(text, queryFieldNames[i]))
                field = static_cast<Field>(i + 1);
        // A bare `risk:` asks for every risk, so the next word is not its value.
        if (field != Field::Word && field != Field::Risk)
            text.remove_prefix(std::min(text.find_first_not_of(querySpaces), text.size()));
        const bool quoted = takePrefix(text, "\"");
        const std::string value = quoted ? takePhrase(text) : takeQueryWord(text);
        query.add(field, negated, quoted, field == Field::Risk && value.empty() ? "any" : value);
    }
    return query;
}

void Query::add(Field field, bool negated, bool quoted, std::string_view text) {
    Term term{.field = field, .negated = negated, .exact = quoted && field != Field::Word, .isPhrase = quoted};
    const bool isList = field != Field::Word && !quoted && !contains(text, "\"");
    while (!text.empty()) {
        const std::string_view value = text.substr(0, isList ? text.find(',') : text.size());
        text.remove_prefix(std::min(value.size() + 1, text.size()));
        if (value.empty())
            continue;
        term.values.push_back(foldedCase(value));
        if (field == Field::Attribute || (field == Field::Word && !quoted && contains(value, "[\"")))
            term.paths.push_back(typedPathNames(std::string(value)) + (term.exact ? "." : ""));
    }
    if (term.values.empty())
        return;
    // Nothing has two actions or types, so `action:create action:delete` can only mean either.
    const auto sibling = std::ranges::find_if(terms_, [&](const Term& other) {
        return !looksAtRows(term) && !negated && !other.negated && other.field == field && other.exact == term.exact;
    });
    if (sibling == terms_.end())
        terms_.push_back(std::move(term));
    else
        sibling->values.insert(sibling->values.end(), term.values.begin(), term.values.end());
}

bool Query::seeksSomething() const {
    return !std::ranges::all_of(terms_, &Term::negated);
}

bool Query::seeksRows() const {
    return std::ranges::any_of(
        terms_, [](const Term& term) { return !term.negated && looksAtRows(term) && term.field < Field::Risk; });
}

bool Query::needsLabels() const {
    return std::ranges::any_of(terms_, [](const Term& term) { return term.field >= Field::Risk; });
}

bool Query::sparesRisks() const {
    return !seeksSomething() && std::ranges::count(terms_, Field::Risk, &Term::field) == 0;
}

std::vector<std::string> Query::words() const {
    std::vector<std::string> words;
    for (const Term& term : terms_)
        if (term.field == Field::Word && !term.negated)
            words.push_back(term.values.front());
    return words;
}

Prose Query::problem() const {
    for (const Term& term : terms_) {
        if (term.field == Field::Word && !term.isPhrase)
            if (const std::string_view meant = fieldMisspeltIn(term.values.front()); !meant.empty())
                return Prose::format("{} is no field. Write {}, or put it in quotes to search for it as text.",
                                     code(term.values.front().substr(0, term.values.front().find(':') + 1)),
                                     code(meant));
        std::vector<Prose> known;
        if (term.field == Field::Action)
            for (const ActionWord& action : actionWords)
                known.emplace_back(action.word);
        if (term.field == Field::Mark)
            for (const Mark mark : allMarks)
                known.emplace_back(nameOf(mark));
        if (term.field == Field::Risk) {
            known = {"any", "waived", "unchecked"};
            known.insert(known.end(), severityNames.rbegin(), severityNames.rend());
            known.insert(known.end(), riskKindNames.begin(), riskKindNames.end());
        }
        if (term.field == Field::Only)
            known.assign(noiseNames.begin(), noiseNames.end());
        for (const std::string& value : term.values) {
            const auto isMeant = [&](const Prose& name) { return isNamedBy(name.plain(), value, term.exact); };
            if (term.field == Field::Mark ? marksNamedBy(value, term.exact) == 0
                                          : !known.empty() && std::ranges::none_of(known, isMeant))
                return Prose::format("There is no {} {}. There are {}.",
                                     term.field == Field::Mark     ? "mark"
                                     : term.field == Field::Action ? "action"
                                     : term.field == Field::Risk   ? "risk"
                                                                   : "kind of noise",
                                     code(value), Prose::list(known, known.size()));
        }
    }
    return {};
}

bool Query::foundIn(const Term& term, const Entry& entry) {
    return std::ranges::any_of(term.values, [&](const std::string& value) {
        switch (term.field) {
        case Field::Word:
            return contains(foldedCase(entry.address), value) || contains(foldedCase(entry.previousAddress), value);
        case Field::Action:
            return actionIsNamedBy(entry, value, term.exact);
        case Field::Type:
            return term.exact ? foldedCase(entry.type) == value : contains(foldedCase(entry.type), value);
        case Field::Module:
            return moduleIsNamedBy(entry, value, term.exact);
        default:
            return false;
        }
    });
}

bool Query::foundIn(const Term& term, const SearchText& rows) {
    if (term.field == Field::Mark)
        return std::ranges::any_of(
            term.values, [&](const std::string& value) { return (rows.marks & marksNamedBy(value, term.exact)) != 0; });
    return (term.field == Field::Word && contains(rows.content, term.values.front())) ||
           std::ranges::any_of(term.paths, [&](const std::string& path) { return contains(rows.paths, path); });
}

bool Query::foundInLabels(const Term& term, std::string_view labels) {
    return term.field >= Field::Risk && std::ranges::any_of(term.values, [&](const std::string& value) {
               return contains(
                   labels, fmt::format("\n{}{}", queryFieldNames.at(static_cast<std::size_t>(term.field) - 1), value));
           });
}

std::optional<bool> Query::matches(const Entry& entry) const {
    bool settled = true;
    for (const Term& term : terms_) {
        const bool found = foundIn(term, entry);
        if (!found && looksAtRows(term))
            settled = false;
        else if (found == term.negated)
            return false;
    }
    return settled ? std::optional(true) : std::nullopt;
}

bool Query::matches(const Entry& entry, const SearchText& rows, std::string_view labels) const {
    return std::ranges::all_of(terms_, [&](const Term& term) {
        return (foundIn(term, rows) || foundIn(term, entry) || foundInLabels(term, labels)) != term.negated;
    });
}

bool Query::matches(const Row& row) const {
    if (!seeksSomething())
        return false;
    const SearchText text = SearchText::of(row);
    return std::ranges::any_of(terms_, [&](const Term& term) { return !term.negated && foundIn(term, text); });
}

} // namespace tfloupe
