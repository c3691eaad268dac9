#include "ui/models/diff_model.h"

#include "core/report/entry_text.h"
#include "core/value/text.h"
#include "ui/theme/strings.h"

namespace tfloupe {
namespace {

constexpr std::ptrdiff_t contextLines = 2;

bool isAncestorOrSelf(const Row* ancestor, const Row* row) {
    while (row && row != ancestor)
        row = row->parent;
    return row != nullptr;
}

} // namespace

DiffModel::~DiffModel() = default;

void DiffModel::setContent(Content content) {
    beginResetModel();
    content_ = std::move(content);
    root_ = {.row = content_.tree ? &content_.tree->root() : nullptr};
    sought_.clear();
    drifted_.clear();
    if (content_.tree && content_.isSought)
        content_.tree->root().forEachBelow([&](const Row& row) {
            for (const Row* at = content_.isSought(row) ? &row : nullptr; at && sought_.insert(at).second;)
                at = at->parent;
        });
    judgeRows();
    endResetModel();
}

void DiffModel::judgeRows() {
    judged_.clear();
    const auto rowOf = [&](const std::string& id) { return content_.tree ? content_.tree->findById(id) : nullptr; };
    for (const Risk& risk : content_.assessment.risks) {
        const Row* row = risk.needsReview() ? rowOf(risk.row) : nullptr;
        for (const Row* at = row; at; at = at->parent) {
            std::optional<Severity>& worst = at == row ? judged_[at].risk : judged_[at].riskInside;
            worst = std::max(worst, std::optional(risk.severity));
        }
    }
    for (const Meaning& meaning : content_.assessment.meanings)
        if (const Row* row = rowOf(meaning.row); row && isSaidInALine(*row, meaning))
            judged_[row].meaning += (judged_[row].meaning.isEmpty() ? "" : "; ") + toQt(meaning.line.plain());
}

DiffModel::Judged DiffModel::judged(const Row& row) const {
    const auto found = judged_.find(&row);
    return found == judged_.end() ? Judged() : found->second;
}

bool DiffModel::hasRecordedValues() const {
    const auto isRealChange = [](const Row* row) { return !row->has(Mark::Equivalent); };
    return content_.drift && std::ranges::any_of(content_.drift->changes(), isRealChange);
}

bool DiffModel::isOneRule() const {
    return !content_.assessment.meanings.empty() && content_.assessment.meanings.front().standsForAll;
}

bool DiffModel::isShown(const Row& row) const {
    if (isOneRule() && row.parent && !row.parent->parent)
        return sought_.contains(&row) || judged_.contains(&row) || isCause(row);
    return sought_.contains(&row) || judged_.contains(&row) ||
           (row.prominent &&
            !(content_.isNoise && content_.isNoise(row) && !content_.assessment.mustBeSeen(row.path())));
}

bool DiffModel::isInlinedList(const Row& row) const {
    const auto isBlock = [](const Row& element) {
        return element.kind == Row::Kind::Element && !element.children.empty() &&
               (element.before.state == Side::State::Object || element.after.state == Side::State::Object);
    };
    return row.kind == Row::Kind::Attribute && row.marks == 0 && !row.children.empty() && isShown(row) &&
           judged(row).meaning.isEmpty() && row.after.state != Side::State::Null &&
           std::ranges::all_of(row.children, isBlock);
}

void DiffModel::populate(Node& node, const Row& parent) const {
    const bool keepsOrder = !parent.children.empty() && parent.children.front().step.isIndex();
    // Whoever opens an unchanged row wants to see what is in it.
    const bool foldsNothing = parent.parent && !isShown(parent);
    std::vector<const Row*> run;
    const auto closeRun = [&] {
        if (run.size() == 1 && keepsOrder)
            node.children.push_back({.row = run.front()});
        else if (!run.empty())
            node.children.push_back({.folded = run});
        run.clear();
    };
    for (auto row = parent.children.begin(); row != parent.children.end(); ++row) {
        const auto nearChange = [&] {
            return std::any_of(row - std::min(contextLines, row - parent.children.begin()),
                               row + std::min(contextLines + 1, parent.children.end() - row),
                               std::mem_fn(&Row::differs));
        };
        if (!foldsNothing && !isShown(*row) && !(row->kind == Row::Kind::Line && nearChange())) {
            run.push_back(&*row);
            continue;
        }
        if (keepsOrder)
            closeRun();
        if (isInlinedList(*row))
            populate(node, *row);
        else
            node.children.push_back({.row = &*row});
    }
    closeRun();
}

std::vector<DiffModel::Node>& DiffModel::childrenOf(Node& node) const {
    if (!std::exchange(node.populated, true)) {
        if (node.row)
            populate(node, *node.row);
        for (const Row* row : node.folded)
            node.children.push_back({.row = row});
        int position = 0;
        for (Node& child : node.children) {
            child.parent = &node;
            child.position = position++;
        }
    }
    return node.children;
}

DiffModel::Node& DiffModel::nodeAt(const QModelIndex& index) const {
    return index.isValid() ? *static_cast<Node*>(index.internalPointer()) : root_;
}

const Row* DiffModel::rowAt(const QModelIndex& index) const {
    return index.isValid() ? nodeAt(index).row : nullptr;
}

QModelIndex DiffModel::indexOf(const Row& row) const {
    const auto leadsThere = [&](const Row* candidate) { return isAncestorOrSelf(candidate, &row); };
    Node* node = &root_;
    while (node->row != &row) {
        std::vector<Node>& children = childrenOf(*node);
        const auto next = std::ranges::find_if(children, [&](const Node& child) {
            return child.row ? leadsThere(child.row) : std::ranges::any_of(child.folded, leadsThere);
        });
        if (next == children.end())
            return {};
        node = &*next;
    }
    return node == &root_ ? QModelIndex() : createIndex(node->position, 0, node);
}

const Side* DiffModel::sideAt(const QModelIndex& index) const {
    const Row* row = rowAt(index);
    if (!row || index.column() == Attribute)
        return nullptr;
    if (const DriftedValue* drifted = driftAt(index))
        return index.column() == Recorded ? &drifted->recorded
               : index.column() == Before ? &drifted->found
                                          : &drifted->planned;
    return index.column() == After ? &row->after : &row->before;
}

const DriftedValue* DiffModel::driftAt(const QModelIndex& index) const {
    const Row* row = rowAt(index);
    if (!row || !content_.drift)
        return nullptr;
    const auto [known, isNew] = drifted_.try_emplace(row);
    if (isNew)
        known->second = driftedValue(*content_.drift, *row);
    return known->second ? &*known->second : nullptr;
}

bool DiffModel::opensAtFirst(const QModelIndex& index) const {
    const Row* row = rowAt(index);
    if (!row || !isShown(*row))
        return false;
    if (row->holdsCause || sought_.contains(row))
        return true;
    if (!judged(*row).meaning.isEmpty())
        return false;
    // What is merely recomputed, or a state's long documents, can wait for a click.
    if (row->after.state == Side::State::Unknown)
        return row->before.state == Side::State::Object;
    return !content_.tree->isSnapshot() || row->after.encoding.empty();
}

QModelIndex DiffModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, &childrenOf(nodeAt(parent))[row]) : QModelIndex();
}

QModelIndex DiffModel::parent(const QModelIndex& child) const {
    Node* above = nodeAt(child).parent;
    return !above || above == &root_ ? QModelIndex() : createIndex(above->position, 0, above);
}

int DiffModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0 : static_cast<int>(childrenOf(nodeAt(parent)).size());
}

bool DiffModel::hasChildren(const QModelIndex& parent) const {
    const Node& node = nodeAt(parent);
    return parent.column() <= 0 && (node.row ? !node.row->children.empty() : !node.folded.empty());
}

Qt::ItemFlags DiffModel::flags(const QModelIndex& index) const {
    if (!index.isValid())
        return {};
    return Qt::ItemIsEnabled | Qt::ItemIsSelectable | (hasChildren(index) ? Qt::NoItemFlags : Qt::ItemNeverHasChildren);
}

} // namespace tfloupe
