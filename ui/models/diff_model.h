#pragma once

#include "core/diff/drifted_value.h"
#include "core/risk/risk.h"

#include <QAbstractItemModel>

#include <functional>
#include <unordered_set>

namespace tfloupe {

/// A diff tree for a view: runs of rows that are no news gathered under folds, and a list of blocks shown as
/// `stage[0]`, `stage[1]` without a row of its own.
class DiffModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Attribute, Recorded, Before, After, ColumnCount };

    struct Content {
        DiffTree::Shared tree;
        /// What changed outside Terraform, for the Recorded column.
        DiffTree::Shared drift;
        QString beforeTitle;
        QString afterTitle;
        /// Rows to unfold though they do not differ, and rows to fold though they do.
        std::function<bool(const Row&)> isSought;
        std::function<bool(const Row&)> isNoise;
        Assessment assessment;
    };
    /// What the rules say of one row.
    struct Judged {
        std::optional<Severity> risk;
        /// The worst of those below it.
        std::optional<Severity> riskInside;
        /// It stands for the rows below, while they are closed.
        QString meaning;
    };

    using QAbstractItemModel::QAbstractItemModel;
    ~DiffModel() override;

    void setContent(Content content);
    const DiffTree* tree() const { return content_.tree.get(); }
    bool hasRecordedValues() const;

    /// Null for a fold.
    const Row* rowAt(const QModelIndex& index) const;
    /// Invalid for a list that has no row of its own.
    QModelIndex indexOf(const Row& row) const;
    /// Null if the cell is empty.
    const Side* sideAt(const QModelIndex& index) const;
    /// Null unless the row changed outside Terraform.
    const DriftedValue* driftAt(const QModelIndex& index) const;
    Judged judged(const Row& row) const;
    /// Whether the row should be open at first.
    bool opensAtFirst(const QModelIndex& index) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return ColumnCount; }
    bool hasChildren(const QModelIndex& parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    static QString wordsFor(Mark mark);

private:
    struct Node {
        const Row* row = nullptr;
        /// A fold's rows.
        std::vector<const Row*> folded;
        Node* parent = nullptr;
        int position = 0;
        bool populated = false;
        std::vector<Node> children;
    };

    Node& nodeAt(const QModelIndex& index) const;
    std::vector<Node>& childrenOf(Node& node) const;
    void populate(Node& node, const Row& parent) const;
    void judgeRows();
    bool isOneRule() const;
    bool isShown(const Row& row) const;
    bool isInlinedList(const Row& row) const;
    QString label(const Node& node) const;
    QString foldLabel(const Node& fold) const;
    QString description(const QModelIndex& index) const;

    Content content_;
    /// The rows that the search finds, and those above them.
    std::unordered_set<const Row*> sought_;
    mutable std::unordered_map<const Row*, std::optional<DriftedValue>> drifted_;
    std::unordered_map<const Row*, Judged> judged_;
    mutable Node root_;
};

} // namespace tfloupe
