// In the portable archive and the conda package, points Qt and fontconfig at the files that come with the program.
// It sets nothing in the environment, which the programs that we start would inherit.

#include "core/system/process.h"

#include <QCoreApplication>

#include <fontconfig/fontconfig.h>

namespace {

void useOwnFiles() {
    // Only these: QT_PLUGIN_PATH may lead to plug-ins of another Qt.
    QCoreApplication::setLibraryPaths({QString::fromStdString(tfloupe::installedPath("lib/qt6/plugins"))});

    const std::string own = tfloupe::installedPath("share/tfloupe/fonts.conf");
    FcConfig* fonts = FcConfigCreate();
    FcConfigParseAndLoad(fonts, reinterpret_cast<const FcChar8*>(own.c_str()), FcTrue);
    FcConfigParseAndLoad(fonts, nullptr, FcFalse);
    FcConfigSetCurrent(fonts);
    FcConfigDestroy(fonts);
}

} // namespace

Q_CONSTRUCTOR_FUNCTION(useOwnFiles)

/// KDE's highlighter calls this to load the themes that its own build compiles in. Ours are among the files.
int qInitResources_theme_data() {
    return 1;
}
