# Builds everything under AddressSanitizer and UBSan, or under ThreadSanitizer if CUDATUTOR_SANITIZE
# is `thread`. Any report ends the program.

if(CUDATUTOR_SANITIZE STREQUAL thread)
  set(sanitizers -fsanitize=thread)
else()
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
endif()
add_compile_options(${sanitizers} -O1 -g1 -fno-omit-frame-pointer)
add_link_options(${sanitizers})

# The sanitizer looks for C++'s exception functions as it starts, before any lab is loaded.
add_link_options(LINKER:--push-state,--no-as-needed,-l:libstdc++.so.6,--pop-state)

# Every program gets its own copy of the defaults.
add_library(sanitizer_defaults INTERFACE)
target_sources(sanitizer_defaults INTERFACE
  $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${CMAKE_CURRENT_LIST_DIR}/sanitize.c>)
link_libraries(sanitizer_defaults)
