# Much of the compiler's time goes on templates that every file uses, so files are compiled in batches. A batch should
# take about ten seconds, since that is what an edit to one of its files costs.

# Each further argument is one batch: folders, joined by +. Gives the target their sources.
function(tfloupe_add_batches target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(batch IN LISTS ARGN)
    string(REPLACE "+" "/*.cpp;" patterns "${batch}/*.cpp")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    string(MAKE_C_IDENTIFIER ${batch} group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
    target_sources(${target} PRIVATE ${sources})
  endforeach()
endfunction()

# -O1 compiles a quarter faster than -O2, and -Og a fifth faster again. The last is for code that only calls others.
# What is built for others to download is worth the wait.
function(tfloupe_optimise_lightly target level)
  if(TFLOUPE_EXTRAS)
    return()
  endif()
  target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:${level}>)
endfunction()
