cmake_minimum_required(VERSION 3.25)
project(tfloupe VERSION 0.1.0 DESCRIPTION "Explorer for Terraform and OpenTofu plans and states" LANGUAGES CXX)

option(TFLOUPE_WINDOW "Build the window as well as the command line" ON)
option(TFLOUPE_TESTS "Build the tests" ON)

include(GNUInstallDirs)
include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(core)
if(TFLOUPE_WINDOW)
  add_subdirectory(ui)
endif()
add_subdirectory(app)
if(TFLOUPE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
