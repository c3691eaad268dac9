#pragma once

#include "core/risk/risk.h"
#include "core/search/noise.h"
#include "core/search/text.h"
#include "core/value/prose.h"

#include <optional>

namespace tfloupe {

/// What `risk:` and `only:` find in an entry.
std::string searchLabels(const Assessment& assessment, std::span<const NoiseFacts> differences);

/// A search, as typed into the window or given to `--filter`. docs/search.md has the syntax.
class Query {
public:
    /// Never fails: an open quote runs to the end, and a lone `-` or `type:` asks for nothing yet.
    static Query parse(std::string_view text);

    bool empty() const { return terms_.empty(); }
    /// It asks for something, and does not only rule things out.
    bool seeksSomething() const;
    /// Some row may be a hit.
    bool seeksRows() const;
    /// It has a term that `searchLabels` answers.
    bool needsLabels() const;
    /// It only rules things out, and does not name risks among them, so it must not hide one.
    bool sparesRisks() const;
    /// The words and phrases sought, with case folded: what to highlight.
    std::vector<std::string> words() const;
    /// Names a misspelt field, or a value of `action:`, `mark:`, `risk:` or `only:` that means nothing. Empty if there
    /// is none.
    Prose problem() const;

    /// Decodes nothing. Empty if the answer lies in the entry's rows.
    std::optional<bool> matches(const Entry& entry) const;
    bool matches(const Entry& entry, const SearchText& rows, std::string_view labels = {}) const;
    /// A word, `attr:` or `mark:` that is sought finds this very row. A secret gives no hit, even once revealed.
    bool matches(const Row& row) const;

private:
    enum class Field : std::uint8_t { Word, Action, Type, Module, Attribute, Mark, Risk, Only };
    struct Term {
        Field field = Field::Word;
        bool negated = false;
        /// It was quoted, so a field's value is a whole name and not the start of one.
        bool exact = false;
        bool isPhrase = false;
        /// Any one of them will do.
        std::vector<std::string> values;
        /// The values as they would stand in `SearchText::paths`.
        std::vector<std::string> paths;
    };

    void add(Field field, bool negated, bool quoted, std::string_view text);
    static bool foundIn(const Term& term, const Entry& entry);
    static bool foundIn(const Term& term, const SearchText& rows);
    static bool foundInLabels(const Term& term, std::string_view labels);
    static bool looksAtRows(const Term& term) { return term.field == Field::Word || term.field >= Field::Attribute; }

    std::vector<Term> terms_;
};

} // namespace tfloupe
