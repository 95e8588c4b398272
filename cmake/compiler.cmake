# Compiler settings shared by every target.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()

add_compile_definitions($<$<COMPILE_LANGUAGE:C>:_GNU_SOURCE>)

# Fused multiply-adds would make the result depend on the processor.
add_compile_options(-ffp-contract=off -fno-math-errno)

set(GLAISE_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla
                    -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings)
if(GLAISE_STRICT)
  list(APPEND GLAISE_WARNINGS -Werror)
endif()
# Wide values are passed only to static functions, so their calling convention does not matter.
add_compile_options("$<$<COMPILE_LANGUAGE:C>:${GLAISE_WARNINGS};-Wno-psabi>")

if(GLAISE_SANITIZE)
  add_compile_options(-fsanitize=${GLAISE_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GLAISE_SANITIZE})
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(GLAISE_HAS_AVX2 ON)
  add_compile_definitions(GLAISE_HAS_AVX2)
endif()
