#include "core/diff/text_rows.h"

#include "core/diff/words.h"
#include "core/secrets/secrets.h"

#include <algorithm>

namespace tfloupe {
namespace {

/// More lines than this would take more memory as rows than they are worth. The text diff still shows them.
constexpr std::size_t mostLineRows = 100'000;

/// One side's lines with their secrets hidden. A secret may span lines, so the whole text is searched.
class SafeLines {
public:
    SafeLines(std::string_view text, const RowSecrecy& secrecy)
        : text_(withRangesHidden(text, secrecy.secretsIn(text))), lines_(splitLines(text_)) {}
    SafeLines(const SafeLines&) = delete;
    SafeLines& operator=(const SafeLines&) = delete;

    Side side(std::size_t number, std::string_view clear) const {
        if (number == 0)
            return {};
        const std::string_view safe = lines_.at(number - 1);
        return {.state = Side::State::Line, .redacted = safe != clear, .text = std::string(safe), .index = number - 1};
    }

private:
    std::string text_;
    std::vector<std::string_view> lines_;
};

Difference lineDifference(const LinePair& pair) {
    if (!pair.differs())
        return Difference::Unchanged;
    return pair.beforeNumber == 0  ? Difference::Added
           : pair.afterNumber == 0 ? Difference::Removed
                                   : Difference::Changed;
}

} // namespace

void addLineRows(Row& row, TextSides texts, const LineContext& context) {
    const auto lineCount = [](std::string_view text) {
        return static_cast<std::size_t>(std::ranges::count(text, '\n'));
    };
    if (std::max(lineCount(texts.before), lineCount(texts.after)) > mostLineRows)
        return;
    const SafeLines before(texts.before, context.secrecy);
    const SafeLines after(texts.after, context.secrecy);
    const std::vector<LinePair> pairs = alignLines(texts.before, texts.after);
    row.children.reserve(pairs.size());
    for (const LinePair& pair : pairs) {
        Row& line = row.children.emplace_back();
        line.step = Step::element((pair.afterNumber ? pair.afterNumber : pair.beforeNumber) - 1);
        line.kind = Row::Kind::Line;
        line.embedded = true;
        line.difference = lineDifference(pair);
        line.prominent = line.differs() || context.isSnapshot;
        line.before = before.side(pair.beforeNumber, pair.before);
        line.after = after.side(pair.afterNumber, pair.after);
        if (!line.before.redacted && !line.after.redacted)
            continue;
        line.set(Mark::Sensitive);
        line.revealed = context.revealed || context.reveal.rows.contains(line.idBelow(context.parentId));
        line.holdsHidden = !line.revealed;
        if (line.revealed) {
            line.before.text = pair.before;
            line.after.text = pair.after;
            line.before.redacted = line.after.redacted = false;
        }
    }
    if (row.differs() && texts.before != texts.after && std::ranges::none_of(pairs, &LinePair::differs))
        row.note = "only the final newline differs";
}

} // namespace tfloupe
