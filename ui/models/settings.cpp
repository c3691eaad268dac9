#include "ui/models/settings.h"

#include <QSettings>

namespace tfloupe::settings {
namespace {

constexpr int settingsFormat = 1;
constexpr qsizetype mostRecentFiles = 8;

QSettings settingsFile() {
    return {QSettings::IniFormat, QSettings::UserScope, "tfloupe", "tfloupe"};
}

void storeSetting(const QString& key, const QVariant& value) {
    QSettings file = settingsFile();
    file.setValue("format", std::max(settingsFormat, file.value("format").toInt()));
    file.setValue(key, value);
}

QStringList themeModeNames() {
    return {"system", "light", "dark"};
}

} // namespace

QStringList recentFiles() {
    return settingsFile().value("recent").toStringList();
}

void addRecentFile(const QString& path) {
    QStringList files = recentFiles();
    files.removeAll(path);
    files.prepend(path);
    storeSetting("recent", files.mid(0, mostRecentFiles));
}

void clearRecentFiles() {
    settingsFile().remove("recent");
}

Theme::Mode themeMode() {
    return static_cast<Theme::Mode>(
        std::max<qsizetype>(0, themeModeNames().indexOf(settingsFile().value("theme").toString())));
}

int zoomPercent() {
    return settingsFile().value("zoom", 100).toInt();
}

void saveAppearance(Theme::Mode mode, int zoomPercent) {
    storeSetting("theme", themeModeNames().at(static_cast<int>(mode)));
    storeSetting("zoom", zoomPercent);
}

QByteArray layout(const QString& part) {
    return settingsFile().value("layout/" + part).toByteArray();
}

void saveLayout(const QString& part, const QByteArray& state) {
    storeSetting("layout/" + part, state);
}

} // namespace tfloupe::settings
