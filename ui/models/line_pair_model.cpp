#include "ui/models/line_pair_model.h"

#include "core/diff/row_text.h"
#include "core/diff/words.h"
#include "ui/theme/strings.h"

#include <set>

namespace tfloupe {
namespace {

/// Takes `characters` characters off the front.
std::string takeRowOfText(std::string_view& text, std::size_t characters) {
    std::size_t bytes = 0;
    for (; bytes < text.size(); ++bytes)
        if ((static_cast<unsigned char>(text[bytes]) & 0xc0) != 0x80 && characters-- == 0)
            break;
    return std::string(std::exchange(text, text.substr(bytes)).substr(0, bytes));
}

/// The rows may hide a difference that the text, with its secrets hidden alike, does not show.
std::set<std::size_t> linesWithHiddenChanges(const Row& row) {
    std::set<std::size_t> numbers;
    for (const Row& line : row.children)
        if (line.kind == Row::Kind::Line && line.differs() && line.after.exists())
            numbers.insert(line.after.index + 1);
    return numbers;
}

} // namespace

std::shared_ptr<const TextComparison> TextComparison::of(const Row& row, std::size_t charactersPerRow) {
    auto comparison = std::make_shared<TextComparison>();
    comparison->before = contentText(row, &Row::before);
    comparison->after = contentText(row, &Row::after);
    const std::set<std::size_t> hiddenChanges = linesWithHiddenChanges(row);
    for (const LinePair& pair : alignLines(comparison->before, comparison->after)) {
        const bool differs = pair.differs() || hiddenChanges.contains(pair.afterNumber);
        comparison->differingLines += differs;
        const std::string before = printable(pair.before);
        const std::string after = printable(pair.after);
        std::string_view beforeRest = before;
        std::string_view afterRest = after;
        for (bool first = true; first || !beforeRest.empty() || !afterRest.empty(); first = false)
            comparison->lines.push_back({{Piece{first ? pair.beforeNumber : 0, pair.beforeNumber > 0,
                                                takeRowOfText(beforeRest, charactersPerRow)},
                                          Piece{first ? pair.afterNumber : 0, pair.afterNumber > 0,
                                                takeRowOfText(afterRest, charactersPerRow)}},
                                         differs});
    }
    return comparison;
}

void LinePairModel::setComparison(std::shared_ptr<const TextComparison> comparison) {
    beginResetModel();
    comparison_ = std::move(comparison);
    endResetModel();
}

int LinePairModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(comparison_->lines.size());
}

QVariant LinePairModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || role != Qt::DisplayRole)
        return {};
    return toQt(comparison_->lines[index.row()].sides.at(index.column()).text);
}

QVariant LinePairModel::headerData(int section, Qt::Orientation orientation, int role) const {
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? titles_.value(section) : QVariant();
}

} // namespace tfloupe
