# Opening a large plan spends its time in these folders, so they alone are fully optimised.
add_library(tfloupe_reading OBJECT)
tfloupe_add_batches(tfloupe_reading value+system+document embedded+secrets+diff)

add_library(tfloupe_core STATIC $<TARGET_OBJECTS:tfloupe_reading>)
tfloupe_add_batches(tfloupe_core
  hcl+source+schema
  console+input+bundle+run
  evaluation
  causes
  edits
  forecast+advice
  risk
  refactoring+comparison
  diagnosis+project
  search+listing+review
  lesson+report
)
tfloupe_optimise_lightly(tfloupe_core -O1)

foreach(target tfloupe_reading tfloupe_core)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  target_include_directories(${target} SYSTEM PRIVATE ${DTL_INCLUDE_DIR})
  target_compile_definitions(${target} PUBLIC TFLOUPE_VERSION="${PROJECT_VERSION}" QT_NO_KEYWORDS)
  target_link_libraries(${target}
    PUBLIC Qt6::Core fmt::fmt tl::expected nlohmann_json::nlohmann_json Threads::Threads
    PRIVATE simdjson::simdjson ZLIB::ZLIB PkgConfig::yaml PkgConfig::zip)
endforeach()
if(TARGET mimalloc)
  target_link_libraries(tfloupe_core INTERFACE $<LINK_ONLY:mimalloc>)
endif()
target_precompile_headers(tfloupe_core PRIVATE ${TFLOUPE_STANDARD_HEADERS} <QDir> <QRegularExpression>
  <core/bundle/bundle.h> <core/source/tree.h>)

# The built-in catalogue, whose files are compressed already, and what is known of providers.
file(GLOB packs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/catalogue/*.tfcat)
file(GLOB data CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*.json)
foreach(files packs data)
  list(TRANSFORM ${files} REPLACE "^.*/([^/]+)$" "<file alias=\"\\1\">\\0</file>")
  list(JOIN ${files} "\n" ${files})
endforeach()
file(CONFIGURE OUTPUT catalogue.qrc @ONLY CONTENT
  "<RCC><qresource prefix=\"/catalogue\">@packs@</qresource><qresource prefix=\"/data\">@data@</qresource></RCC>")
qt_add_resources(catalogue ${CMAKE_CURRENT_BINARY_DIR}/catalogue.qrc OPTIONS --no-compress --format-version 1)
set_source_files_properties(${catalogue} PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(tfloupe_core PRIVATE ${catalogue})

file(GLOB rules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/risks/*.yaml ${PROJECT_SOURCE_DIR}/resources/risks/*.txt)
list(TRANSFORM rules REPLACE "^.*/([^/]+)$" "<file alias=\"\\1\">\\0</file>")
list(JOIN rules "\n" rules)
file(CONFIGURE OUTPUT risks.qrc CONTENT "<RCC><qresource prefix=\"/risks\">\n@rules@\n</qresource></RCC>\n" @ONLY)
qt_add_resources(risks ${CMAKE_CURRENT_BINARY_DIR}/risks.qrc OPTIONS --compress-algo zlib --format-version 1)
set_source_files_properties(${risks} PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(tfloupe_core PRIVATE ${risks})

file(GLOB_RECURSE lessons CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/resources ${PROJECT_SOURCE_DIR}/resources/lessons/*)
list(TRANSFORM lessons REPLACE "^.+$" "<file alias=\"\\0\">${PROJECT_SOURCE_DIR}/resources/\\0</file>")
list(JOIN lessons "\n" lessons)
file(CONFIGURE OUTPUT lessons.qrc CONTENT "<RCC><qresource>\n@lessons@\n</qresource></RCC>\n" @ONLY)
qt_add_resources(packedLessons ${CMAKE_CURRENT_BINARY_DIR}/lessons.qrc OPTIONS --compress-algo zlib --format-version 1)
set_source_files_properties(${packedLessons} PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(tfloupe_core PRIVATE ${packedLessons})

# dtl 1.20 has a member template that does not compile, and that nothing instantiates.
target_compile_options(tfloupe_reading PRIVATE
  $<$<CXX_COMPILER_ID:Clang,AppleClang>:-fdelayed-template-parsing -Wno-delayed-template-parsing-in-cxx20>)
