pkg_check_modules(EPOXY REQUIRED IMPORTED_TARGET epoxy)

# Everything that needs neither a window nor OpenGL.
glaise_sources(core_sources session input hand)
file(GLOB camera_sources CONFIGURE_DEPENDS view/camera*.c)
if(TRUE)
  file(CONFIGURE OUTPUT empty.c CONTENT "typedef int empty;\n")
  set(empty ${CMAKE_CURRENT_BINARY_DIR}/empty.c)
endif()
add_library(studio_core STATIC ${core_sources} ${camera_sources} ${empty})
target_include_directories(studio_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(studio_core PUBLIC glaise_script)

glaise_sources(view_sources view)
list(FILTER view_sources EXCLUDE REGEX "/camera[^/]*$")
add_library(studio_view STATIC ${view_sources} ${empty})
target_link_libraries(studio_view PUBLIC studio_core PkgConfig::EPOXY)
include(view/shaders.cmake)
