file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
if(KF6SyntaxHighlighting_FOUND)
  list(FILTER sources EXCLUDE REGEX "kde_program\\.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "kde_library\\.cpp$")
endif()

add_library(tfloupe_ui STATIC ${sources})
set_target_properties(tfloupe_ui PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
target_link_libraries(tfloupe_ui PUBLIC tfloupe_core Qt6::Widgets PRIVATE Qt6::Svg)
if(KF6SyntaxHighlighting_FOUND)
  target_link_libraries(tfloupe_ui PRIVATE KF6::SyntaxHighlighting)
endif()
target_precompile_headers(tfloupe_ui PRIVATE ${TFLOUPE_STANDARD_HEADERS} <QApplication> <QBoxLayout> <QDialog> <QLabel>
  <QLineEdit> <QMenu> <QPainter> <QPlainTextEdit> <QPushButton> <QStyledItemDelegate> <QTextBrowser> <QTreeView> <QtEvents>)
# The time goes in the core and in Qt, and this level compiles in two thirds of the time.
target_compile_options(tfloupe_ui PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-O1>)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS ${resources}/icons/* ${resources}/samples/* ${resources}/lessons/*)
qt_add_resources(tfloupe_ui embedded PREFIX / BASE ${resources} FILES ${embedded} ${resources}/notices.md)
