pkg_check_modules(PNG REQUIRED IMPORTED_TARGET libpng)

# Embree has no pkg-config file, and its CMake package asks for TBB's headers, which we do not use.
find_path(EMBREE_INCLUDE_DIR NAMES embree4/rtcore.h embree3/rtcore.h REQUIRED)
if(EXISTS ${EMBREE_INCLUDE_DIR}/embree4/rtcore.h)
  set(embree_version 4)
else()
  set(embree_version 3)
endif()
find_library(EMBREE_LIBRARY embree${embree_version} REQUIRED)

glaise_sources(render_sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(glaise_render STATIC ${render_sources})
target_include_directories(glaise_render SYSTEM PRIVATE ${EMBREE_INCLUDE_DIR})
target_compile_definitions(glaise_render PRIVATE GLAISE_EMBREE=${embree_version})
target_link_libraries(glaise_render PUBLIC glaise_internal PkgConfig::PNG PRIVATE ${EMBREE_LIBRARY})
