# For the portable archive and the conda package, which bring the highlighter and the fonts that a distribution has
# packages for. TFLOUPE_EXTRAS is what packaging/fetch-extras made.
find_package(Fontconfig REQUIRED)
set(kde ${TFLOUPE_EXTRAS}/highlighting)

# KDE's own build needs its CMake modules, Perl and QtNetwork, for 400 languages and a downloader. We use two languages.
set(generated ${PROJECT_BINARY_DIR}/kde_highlighting)
file(STRINGS ${kde}/CMakeLists.txt version REGEX "^set\\(KF_VERSION")
string(REGEX MATCH "([0-9]+)\\.([0-9]+)" version "${version}")
file(CONFIGURE OUTPUT ${generated}/ksyntaxhighlighting_version.h CONTENT
  "#define KSYNTAXHIGHLIGHTING_VERSION_MAJOR ${CMAKE_MATCH_1}\n#define KSYNTAXHIGHLIGHTING_VERSION_MINOR ${CMAKE_MATCH_2}\n")
file(CONFIGURE OUTPUT ${generated}/ksyntaxhighlighting_export.h CONTENT
  "#define KSYNTAXHIGHLIGHTING_EXPORT\n#define KSYNTAXHIGHLIGHTING_NO_EXPORT\n")
file(CONFIGURE OUTPUT ${generated}/ksyntaxhighlighting_logging.h CONTENT [[
#pragma once
#include <QLoggingCategory>
namespace KSyntaxHighlighting {
inline Q_LOGGING_CATEGORY(Log, "kf.syntaxhighlighting", QtWarningMsg)
}
]])
foreach(class AbstractHighlighter Definition Format Repository State Theme)
  string(TOLOWER ${class} header)
  file(CONFIGURE OUTPUT ${generated}/KSyntaxHighlighting/${class} CONTENT "#include \"${kde}/src/lib/${header}.h\"\n")
endforeach()
file(GLOB sources ${kde}/src/lib/*.cpp)
list(FILTER sources EXCLUDE REGEX "(downloader|(ansi|html|syntax)highlighter)\\.cpp$")
add_library(kde_highlighting STATIC ${sources})
add_library(KF6::SyntaxHighlighting ALIAS kde_highlighting)
set_target_properties(kde_highlighting PROPERTIES AUTOMOC ON UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 COMPILE_WARNING_AS_ERROR OFF)
target_include_directories(kde_highlighting SYSTEM PUBLIC ${generated})
target_compile_definitions(kde_highlighting PRIVATE NO_STANDARD_PATHS QT_USE_QSTRINGBUILDER)
target_link_libraries(kde_highlighting PUBLIC Qt6::Gui)
set(KF6SyntaxHighlighting_FOUND TRUE)

function(tfloupe_install_extras destination prefix suffix)
  list(TRANSFORM ARGN REPLACE ".+" "${prefix}\\0${suffix}")
  install(FILES ${ARGN} DESTINATION share/${destination} COMPONENT window)
endfunction()

set(fonts ${TFLOUPE_EXTRAS}/usr/share/fonts)
tfloupe_install_extras(tfloupe/highlighting/syntax ${kde}/data/syntax/ .xml terraform json comments alert modelines spdx-comments)
tfloupe_install_extras(tfloupe/highlighting/themes ${kde}/data/themes/ .theme github-dark github-light)
tfloupe_install_extras(tfloupe/fonts ${fonts}/opentype/inter/Inter- .otf Regular Italic Medium SemiBold Bold BoldItalic)
tfloupe_install_extras(tfloupe/fonts ${fonts}/truetype/jetbrains-mono/JetBrainsMonoNL- .ttf Regular Italic SemiBold Bold)
tfloupe_install_extras(tfloupe/fonts ${fonts}/truetype/dejavu/ .ttf DejaVuSans)
tfloupe_install_extras(tfloupe ${PROJECT_SOURCE_DIR}/packaging/ .conf fonts)
tfloupe_install_extras(doc/tfloupe/licences/kde-syntax-highlighting ${kde}/LICENSES/ .txt MIT GPL-2.0-only CC0-1.0)
foreach(package fonts-inter fonts-jetbrains-mono fonts-dejavu-core)
  tfloupe_install_extras(doc/tfloupe/licences/${package} ${TFLOUPE_EXTRAS}/usr/share/doc/${package}/ "" copyright)
endforeach()
