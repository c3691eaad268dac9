#pragma once

class QMainWindow;

namespace tfloupe {

/// Lists the keys of the window's menus, and the search syntax.
void showKeys(QMainWindow& window);
void showAbout(QMainWindow& window);

} // namespace tfloupe
