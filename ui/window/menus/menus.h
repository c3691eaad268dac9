#pragma once

#include "ui/window/main_window.h"
#include "ui/window/menus/commands.h"

#include <QMenuBar>

// Every command of the window, with its keys and when it applies.
namespace tfloupe {

/// Fills the menu bar, the top bar's buttons and the context menus.
void addMenus(MainWindow& window);

void addFileMenu(MainWindow& window, Commands& commands);
void addEditMenu(MainWindow& window, Commands& commands);
void addViewMenu(MainWindow& window, Commands& commands);
void addGoMenu(MainWindow& window, Commands& commands);

} // namespace tfloupe
