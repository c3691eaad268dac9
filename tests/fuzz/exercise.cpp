#include "tests/fuzz/exercise.h"

#include "core/causes/headline.h"
#include "core/document/counts.h"

namespace tfloupe::fuzz {

void requireDisplayable(std::string_view text) {
    require(text.find_first_of("\x1b\r\a") == text.npos && !contains(text, "\u202e"), "control characters are escaped");
}

void exercise(const Result<Input>& input) {
    if (!input) {
        require(!input.error().message.empty(), "a refusal says why");
        return requireDisplayable(input.error().message);
    }
    for (const Prose& notice : input->notices)
        requireDisplayable(notice.plain());
    for (const auto& document : input->documents) {
        Counts counts;
        counts.add(*document);
        require(!document->errored || !counts.changesNothing(), "an errored plan is not an empty one");
        const Unit unit(document);
        for (const Entry& entry : document->entries) {
            const DiffTree::Shared tree = unit.diff(entry);
            requireDisplayable(headline(unit, entry, *tree).plain());
            tree->root().forEachBelow([](const Row& row) {
                requireDisplayable(row.label() + row.before.display() + row.after.display() + row.note);
            });
        }
    }
}

} // namespace tfloupe::fuzz
