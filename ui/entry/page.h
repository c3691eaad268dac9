#pragma once

#include "ui/entry/diff_view.h"
#include "ui/models/analysis.h"
#include "ui/models/reviews.h"
#include "ui/widgets/code_view.h"

#include <QStackedWidget>
#include <QTabBar>

namespace tfloupe {

class CausesTab;
class EntryHeader;
class SourceTab;
class UsesTab;

/// One entry: its header, and tabs for the ways to look at it. A tab is filled only while it is shown.
class EntryPage : public QWidget {
    Q_OBJECT

public:
    enum class Tab : std::uint8_t { Attributes, Text, Causes, Source, Json };

    EntryPage(Session& session, Analysis& analysis, Filters& filters, Reviews& reviews);

    /// As `--tab` takes them.
    static QStringList tabNames();
    static std::optional<Tab> tabNamed(const QString& name);
    void showTab(Tab tab);
    void focusTab() { pages_->currentWidget()->setFocus(Qt::TabFocusReason); }
    Tab tab() const { return static_cast<Tab>(tabs_->currentIndex()); }

    EntryHeader& header() { return *header_; }
    DiffView& diff() { return *diff_; }
    CausesTab& causes() { return *causes_; }
    SourceTab& source() { return *source_; }

Q_SIGNALS:
    /// By position.
    void tabChanged(int tab);

private:
    void fillTab();
    void fillCode(CodeView& view, Language language, StyledText (*render)(const Entry&, const DiffTree&));

    Session& session_;
    EntryHeader* header_;
    QTabBar* tabs_;
    QStackedWidget* pages_;
    DiffView* diff_;
    CodeView* text_;
    CausesTab* causes_;
    /// Takes the place of the causes in a state.
    UsesTab* uses_;
    SourceTab* source_;
    CodeView* json_;
    Job job_{this};
};

} // namespace tfloupe
