add_executable(tfloupe-stages stages.cpp)
target_link_libraries(tfloupe-stages PRIVATE tfloupe_core)
