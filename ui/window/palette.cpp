#include "ui/window/palette.h"

#include "ui/theme/strings.h"
#include "ui/theme/theme.h"
#include "ui/widgets/builders.h"
#include "ui/widgets/count_chips.h"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QPointer>
#include <QTreeWidget>

#include <algorithm>

namespace tfloupe {
namespace {

constexpr std::size_t mostEntriesOffered = 30;

/// Lower is better: the words start words of the title, are inside it, or need its menu. Nothing if one is missing.
std::optional<int> distanceOf(const QStringList& words, const QString& title, const QString& place) {
    int distance = 0;
    for (const QString& word : words) {
        if ((' ' + title).contains(' ' + word, Qt::CaseInsensitive))
            distance += title.startsWith(word, Qt::CaseInsensitive) ? 0 : 1;
        else if (title.contains(word, Qt::CaseInsensitive) || place.contains(word, Qt::CaseInsensitive))
            distance += 3;
        else
            return std::nullopt;
    }
    return distance;
}

} // namespace

Palette::Palette(const QMenuBar& menus, Bundle::Shared bundle, QWidget* window)
    : QDialog(window, Qt::Popup), bundle_(std::move(bundle)),
      field_(named(new QLineEdit, "paletteField", tr("Command, lesson or resource"))),
      list_(named(new QTreeWidget, "paletteList", tr("What matches"))) {
    styled(named(this, "palette", tr("Command palette")), "sheet");
    setAttribute(Qt::WA_DeleteOnClose);
    field_->setPlaceholderText(bundle_ ? tr("Type a command, a lesson or a resource")
                                       : tr("Type a command or a lesson"));
    field_->installEventFilter(this);
    list_->setColumnCount(2);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setFrameShape(QFrame::NoFrame);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setTextElideMode(Qt::ElideMiddle);
    list_->setFont(theme().font());
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    setLayout(makeColumn({field_, list_}, {8, 8, 8, 8}, 6));
    connect(field_, &QLineEdit::textChanged, this, &Palette::list);
    connect(field_, &QLineEdit::returnPressed, this, &Palette::runCurrent);
    connect(list_, &QTreeWidget::itemClicked, this, &Palette::runCurrent);

    gather(menus.actions(), {});
    ensurePolished();
    list({});
    resize(QSize(theme().zoomed(660), theme().zoomed(400)).boundedTo(window->size() * 0.85));
    move(window->mapToGlobal(QPoint((window->width() - width()) / 2, window->height() / 12)));
    field_->setFocus();
}

void Palette::gather(const QList<QAction*>& actions, const QString& place) {
    for (QAction* action : actions) {
        // What follows a tab is a note beside the title.
        const QString title = action->iconText().section('\t', 0, 0);
        if (!action->isEnabled() || action->isSeparator() || action->objectName() == "palette")
            continue;
        if (QMenu* menu = action->menu()) {
            Q_EMIT menu->aboutToShow();
            gather(menu->actions(), place.isEmpty() ? title : place + " › " + title);
        } else {
            commands_.push_back(
                {title, place, action->shortcut().toString(QKeySequence::NativeText), [action = QPointer(action)] {
                     if (action)
                         action->trigger();
                 }});
        }
    }
}

void Palette::list(const QString& typed) {
    const QStringList words = typed.split(' ', Qt::SkipEmptyParts);
    std::multimap<int, const Choice*> matches;
    for (const Choice& command : commands_)
        if (const std::optional<int> distance = distanceOf(words, command.title, command.place))
            matches.emplace(*distance, &command);
    listed_.clear();
    for (const auto& match : matches)
        listed_.push_back(*match.second);
    if (bundle_ && !words.isEmpty())
        addEntries(words);

    list_->clear();
    for (const Choice& choice : listed_) {
        auto* item = new QTreeWidgetItem(
            list_, {choice.title, choice.keys.isEmpty() ? choice.place : choice.place + " · " + choice.keys});
        item->setForeground(1, colours().muted);
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }
    if (listed_.empty())
        (new QTreeWidgetItem(list_, {tr("Nothing matches.")}))->setDisabled(true);
    else
        list_->setCurrentItem(list_->topLevelItem(0));
}

void Palette::addEntries(const QStringList& words) {
    std::vector<QByteArray> sought;
    for (const QString& word : words)
        sought.push_back(word.toUtf8().toLower());
    std::vector<EntryRef> found;
    // What changes is offered first.
    for (const bool changed : {true, false})
        for (const Unit::Shared& unit : bundle_->units)
            for (const Entry& entry : unit->document().entries) {
                if (entry.isChanged() != changed || entry.section == Section::Drift ||
                    found.size() == mostEntriesOffered)
                    continue;
                const QByteArray address = QByteArray::fromStdString(entry.address).toLower();
                if (std::ranges::all_of(sought, [&](const QByteArray& word) { return address.contains(word); }))
                    found.push_back({unit.get(), &entry});
            }
    for (const EntryRef ref : found) {
        const QString unit = bundle_->units.size() > 1 ? toQt(printable(ref.unit->document().name)) : QString();
        listed_.push_back({toQt(printable(ref.entry->address)), actionWord(ref.entry->action), unit,
                           [this, ref] { Q_EMIT entryRequested(ref); }});
    }
}

void Palette::runCurrent() {
    const int position = list_->indexOfTopLevelItem(list_->currentItem());
    if (position < 0 || listed_.empty())
        return;
    // The command may ask where the focus is, so it has to be back in the window.
    close();
    listed_.at(position).run();
}

bool Palette::eventFilter(QObject* watched, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown)
        return QApplication::sendEvent(list_, event);
    return QDialog::eventFilter(watched, event);
}

} // namespace tfloupe
