add_executable(tfloupe-stages stages.cpp)
target_link_libraries(tfloupe-stages PRIVATE tfloupe_core)

if(TFLOUPE_WINDOW)
  add_executable(tfloupe-window-stalls window_stalls.cpp)
  target_link_libraries(tfloupe-window-stalls PRIVATE tfloupe_ui)
endif()
