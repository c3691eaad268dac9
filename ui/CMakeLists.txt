add_library(tfloupe_ui STATIC highlight/highlight.cpp)
tfloupe_add_batches(tfloupe_ui theme+models+widgets+list entry+advice+pages window)

# AUTOMOC has moc read Qt's headers for each of ours, which takes thirty times as long and tells it nothing it needs.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h)
foreach(header IN LISTS headers)
  cmake_path(RELATIVE_PATH header OUTPUT_VARIABLE name)
  string(MAKE_C_IDENTIFIER ${name} name)
  set(moc ${CMAKE_CURRENT_BINARY_DIR}/moc_${name}.cpp)
  add_custom_command(OUTPUT ${moc} DEPENDS ${header} COMMAND Qt6::moc --no-notes ${header} -o ${moc})
  set_source_files_properties(${moc} PROPERTIES UNITY_GROUP moc_autogen)
  target_sources(tfloupe_ui PRIVATE ${moc})
endforeach()

target_link_libraries(tfloupe_ui PUBLIC tfloupe_core Qt6::Widgets PRIVATE Qt6::Svg PNG::PNG)
if(KF6SyntaxHighlighting_FOUND)
  target_link_libraries(tfloupe_ui PRIVATE KF6::SyntaxHighlighting)
  set(highlighter highlight/kde_library.cpp)
else()
  set(highlighter highlight/kde_program.cpp)
endif()
target_sources(tfloupe_ui PRIVATE ${highlighter})
set_source_files_properties(highlight/highlight.cpp ${highlighter} PROPERTIES UNITY_GROUP window)
target_precompile_headers(tfloupe_ui PRIVATE ${TFLOUPE_STANDARD_HEADERS} <QApplication> <QBoxLayout> <QDialog> <QLabel>
  <QLineEdit> <QMenu> <QPainter> <QPlainTextEdit> <QPushButton> <QStyledItemDelegate> <QTextBrowser> <QTreeView> <QtEvents>
  <core/bundle/bundle.h> <core/diagnosis/diagnosis.h> <core/listing/overview.h> <core/source/tree.h>)
tfloupe_optimise_lightly(tfloupe_ui -Og)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS ${resources}/icons/* ${resources}/samples/*)
qt_add_resources(tfloupe_ui embedded PREFIX / BASE ${resources} FILES ${embedded} ${resources}/notices.md)
