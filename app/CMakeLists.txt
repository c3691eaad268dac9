file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
add_executable(tfloupe-cli cli_main.cpp command.cpp ${commands})
target_link_libraries(tfloupe-cli PRIVATE tfloupe_core)
target_precompile_headers(tfloupe-cli PRIVATE ${TFLOUPE_STANDARD_HEADERS} <QCommandLineParser>)

if(TFLOUPE_WINDOW)
  add_executable(tfloupe WIN32 window_main.cpp)
  target_link_libraries(tfloupe PRIVATE tfloupe_ui)
endif()
