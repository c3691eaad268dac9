// What the cells and the headers of the diff say.
#include "ui/models/diff_model.h"
#include "ui/theme/html.h"
#include "ui/theme/strings.h"

namespace tfloupe {

QString DiffModel::label(const Node& node) const {
    if (!node.row)
        return foldLabel(node);
    const Node* above = node.parent->row ? node.parent : node.parent->parent;
    const bool inlined = node.row->parent != above->row;
    return toQt((inlined ? node.row->parent->label() : "") + node.row->label());
}

QString DiffModel::foldLabel(const Node& fold) const {
    const Row& first = *fold.folded.front();
    const auto count = static_cast<int>(fold.folded.size());
    const bool allSame = std::ranges::none_of(fold.folded, &Row::differs);
    if (isOneRule() && !first.parent->parent)
        return count == 1 ? tr("1 other attribute") : tr("%1 other attributes").arg(count);
    if (std::ranges::any_of(fold.folded, &Row::prominent))
        return tr("%1 unchanged or filtered as noise").arg(count);
    if (first.kind == Row::Kind::Line)
        return tr("%1 unchanged lines").arg(count);
    if (first.step.isIndex() && !first.note.empty())
        return tr("%1 %2, and %3 more unchanged")
            .arg(label({.row = &first, .parent = fold.parent}), toQt(first.note), QString::number(count - 1));
    if (first.step.isIndex())
        return tr("%1 unchanged elements").arg(count);
    if (first.kind == Row::Kind::Key)
        return count == 1 ? tr("1 unchanged key") : tr("%1 unchanged keys").arg(count);
    if (first.parent->differs() && first.parent->difference != Difference::Changed)
        return count == 1 ? tr("1 attribute not set") : tr("%1 attributes not set").arg(count);
    if (!allSame)
        return count == 1 ? tr("1 empty attribute") : tr("%1 unchanged or empty attributes").arg(count);
    return count == 1 ? tr("1 unchanged attribute") : tr("%1 unchanged attributes").arg(count);
}

QString DiffModel::wordsFor(Mark mark) {
    switch (mark) {
    case Mark::ForcesReplacement:
        return tr("forces replacement");
    case Mark::Unknown:
        return tr("known after apply");
    case Mark::Sensitive:
        return tr("sensitive");
    case Mark::Suspected:
        return tr("looks like a credential");
    case Mark::WriteOnly:
        return tr("write-only");
    case Mark::Masked:
        return tr("masked by the API");
    case Mark::Equivalent:
        return tr("equivalent");
    }
    return {};
}

QString DiffModel::description(const QModelIndex& index) const {
    QStringList parts{label(nodeAt(index))};
    const Row* row = rowAt(index);
    if (!row)
        return parts.front();
    if (!content_.tree->isSnapshot())
        parts << (row->difference == Difference::Added     ? tr("added")
                  : row->difference == Difference::Removed ? tr("removed")
                  : row->differs()                         ? tr("changed")
                                                           : tr("unchanged"));
    for (const Mark mark : allMarks)
        if (row->has(mark))
            parts << wordsFor(mark);
    if (const std::optional<Severity> risk = judged(*row).risk)
        parts << tr("%1 risk").arg(toQt(nameOf(*risk)));
    if (const QString meaning = judged(*row).meaning; !meaning.isEmpty())
        parts << meaning;
    return parts.join(", ");
}

QVariant DiffModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::AccessibleTextRole && role != Qt::ToolTipRole))
        return {};
    QString text;
    if (index.column() == Attribute)
        text = role == Qt::DisplayRole ? label(nodeAt(index)) : description(index);
    else if (const Side* side = sideAt(index))
        text = toQt(side->display(role == Qt::ToolTipRole ? 600 : 2000));
    return role == Qt::ToolTipRole ? html::toolTip(text) : text;
}

QVariant DiffModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    const bool threeWay = hasRecordedValues();
    return QStringList{tr("Attribute"), tr("Recorded"), threeWay ? tr("Found") : content_.beforeTitle,
                       threeWay ? tr("Planned") : content_.afterTitle}
        .value(section);
}

} // namespace tfloupe
