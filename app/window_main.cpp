#include "ui/window/launch.h"

#include <QApplication>

#include <span>
#include <string_view>

int main(int argc, char** argv) {
    // These need no display.
    for (const std::string_view argument : std::span(argv, argc).subspan(1))
        if (argument == "--version" || argument == "--help" || argument == "-h")
            qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    return tfloupe::runWindow(QApplication::arguments());
}
