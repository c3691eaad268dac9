#include "ui/list/resource_pane.h"
#include "ui/models/settings.h"
#include "ui/pages/lesson_panel.h"
#include "ui/widgets/builders.h"
#include "ui/window/menus/menus.h"
#include "ui/window/top_bar.h"
#include "ui/window/workspace.h"

namespace tfloupe {
namespace {

void addPurposeActions(QMenu* menu, MainWindow& window, Commands& commands) {
    const auto add = [&](const char* id, const QString& text, Qt::Key key, Purpose purpose, TopBar::Slot slot) {
        const auto isPursued = [&window, purpose] {
            return purpose == (window.lessons().isTeaching() ? Purpose::Learn : window.bench().navigation.purpose());
        };
        window.topBar().attach(
            slot,
            *commands.add(menu, id, text, {Qt::CTRL | key}).tickedIf(isPursued).runs([&window, &commands, purpose] {
                window.pursue(purpose);
                commands.refresh();
            }));
    };
    add("review", Commands::tr("Re&view a Plan"), Qt::Key_6, Purpose::Review, TopBar::Slot::Review);
    add("diagnose", Commands::tr("End a &Perpetual Diff"), Qt::Key_7, Purpose::Diagnose, TopBar::Slot::Diagnose);
    add("learn", Commands::tr("L&earn"), Qt::Key_9, Purpose::Learn, TopBar::Slot::Learn);
    menu->addSeparator();
    commands.add(menu, "editsView", Commands::tr("Ed&its Behind the Plan"), {Qt::CTRL | Qt::Key_8})
        .when(commands.isPlan)
        .runs([&window] {
            window.showView(View::Edits);
            focusInside(window.workspace().currentView(), Qt::OtherFocusReason);
        });
}

void addTabActions(QMenu* menu, MainWindow& window, Commands& commands) {
    const QStringList titles{Commands::tr("&Attributes"), Commands::tr("&Text"), Commands::tr("&Causes or Uses"),
                             Commands::tr("&Source"), Commands::tr("&JSON")};
    for (int i = 0; i < titles.size(); ++i) {
        const auto tab = static_cast<EntryPage::Tab>(i);
        commands.add(menu, "", titles[i], {Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + i)})
            .when([&window, &commands, tab] {
                return commands.isOpen() && (tab != EntryPage::Tab::Causes || !window.bench().session.isComparison());
            })
            .runs([&window, tab] {
                window.showTab(tab);
                window.entryPage().focusTab();
            });
    }
}

void addFilterActions(QMenu* menu, MainWindow& window, Commands& commands) {
    ResourcePane* pane = &window.resources();
    Filters* filters = &window.bench().filters;
    commands
        .addSubmenu(menu, "groupMenu", Commands::tr("&Group"),
                    [pane](QMenu& submenu) { pane->fillGroupingMenu(submenu); })
        .when(commands.isOpen);
    commands
        .addSubmenu(menu, "noiseMenu", Commands::tr("&Noise Filters"),
                    [pane](QMenu& submenu) { pane->fillNoiseMenu(submenu); })
        .when(commands.isPlan);
    commands.add(menu, "unreviewed", Commands::tr("&Unreviewed Only"), {Qt::CTRL | Qt::Key_U})
        .when(commands.isOpen)
        .tickedIf([filters] { return filters->unreviewedOnly(); })
        .runs([filters] { filters->setUnreviewedOnly(!filters->unreviewedOnly()); });
    commands.add(menu, "clearFilters", Commands::tr("Clear Search and &Filters"), {Qt::Key_Escape})
        .when([filters] { return filters->hidesChanges(); })
        .runs([filters] { filters->clear(); });
}

void setAppearance(Theme::Mode mode, int zoomPercent) {
    theme().apply(mode, zoomPercent);
    settings::saveAppearance(mode, theme().zoomPercent());
}

void addAppearanceActions(QMenu* menu, Commands& commands) {
    constexpr int zoomStep = 15;
    QMenu* themes = menu->addMenu(Commands::tr("T&heme"));
    const auto addTheme = [&](const char* id, const QString& text, Theme::Mode mode) {
        commands.add(themes, id, text).tickedIf([mode] { return theme().mode() == mode; }).runs([mode] {
            setAppearance(mode, theme().zoomPercent());
        });
    };
    addTheme("systemTheme", Commands::tr("&System"), Theme::Mode::System);
    addTheme("lightTheme", Commands::tr("&Light"), Theme::Mode::Light);
    addTheme("darkTheme", Commands::tr("&Dark"), Theme::Mode::Dark);
    commands.add(menu, "zoomIn", Commands::tr("&Larger Text"), {Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal})
        .runs([] { setAppearance(theme().mode(), theme().zoomPercent() + zoomStep); });
    commands.add(menu, "zoomOut", Commands::tr("S&maller Text"), {Qt::CTRL | Qt::Key_Minus}).runs([] {
        setAppearance(theme().mode(), theme().zoomPercent() - zoomStep);
    });
    commands.add(menu, "zoomReset", Commands::tr("No&rmal Text"), {Qt::CTRL | Qt::Key_0}).runs([] {
        setAppearance(theme().mode(), 100);
    });
}

} // namespace

void addViewMenu(MainWindow& window, Commands& commands) {
    QMenu* menu = window.menuBar()->addMenu(Commands::tr("&View"));
    addPurposeActions(menu, window, commands);
    addTabActions(menu, window, commands);
    menu->addSeparator();
    addFilterActions(menu, window, commands);
    menu->addSeparator();
    addAppearanceActions(menu, commands);
}

} // namespace tfloupe
