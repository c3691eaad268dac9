find_package(Qt6 6.4 REQUIRED COMPONENTS Core)
find_package(simdjson REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(fmt REQUIRED)
find_package(tl-expected REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Threads REQUIRED)
if(TFLOUPE_EXTRAS)
  set(DTL_INCLUDE_DIR ${TFLOUPE_EXTRAS}/usr/include)
endif()
find_path(DTL_INCLUDE_DIR dtl/dtl.hpp REQUIRED)

# Debian's CMake files for these two differ between releases or need tools that we do not use.
find_package(PkgConfig REQUIRED)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)

# Decoding is mostly small allocations, on which the system's allocator slows down as the heap grows. Sanitizers bring
# an allocator of their own.
if(NOT TFLOUPE_SANITIZE)
  find_package(mimalloc QUIET)
endif()

if(TFLOUPE_WINDOW)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg)
  find_package(PNG 1.6 REQUIRED)
  if(TFLOUPE_EXTRAS)
    include(cmake/extras.cmake)
  else()
    find_package(KF6SyntaxHighlighting QUIET)
  endif()
endif()

if(TFLOUPE_TESTS)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
  find_package(rapidcheck REQUIRED)
endif()
