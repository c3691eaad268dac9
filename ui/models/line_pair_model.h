#pragma once

#include "core/diff/row.h"

#include <QAbstractTableModel>

namespace tfloupe {

/// A value's two sides as aligned lines, with long lines continued on further rows.
struct TextComparison {
    struct Piece {
        /// 0 on a filler and on a line's continuation.
        std::size_t number = 0;
        bool exists = false;
        std::string text;
    };
    struct Line {
        std::array<Piece, 2> sides;
        bool differs = false;
    };

    std::string before;
    std::string after;
    std::vector<Line> lines;
    std::size_t differingLines = 0;

    static std::shared_ptr<const TextComparison> of(const Row& row, std::size_t charactersPerRow);
};

class LinePairModel : public QAbstractTableModel {
    Q_OBJECT

public:
    LinePairModel(QStringList titles, QObject* parent) : QAbstractTableModel(parent), titles_(std::move(titles)) {}

    void setComparison(std::shared_ptr<const TextComparison> comparison);
    const TextComparison& comparison() const { return *comparison_; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : 2; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QStringList titles_;
    std::shared_ptr<const TextComparison> comparison_ = std::make_shared<TextComparison>();
};

} // namespace tfloupe
