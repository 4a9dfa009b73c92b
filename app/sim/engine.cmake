# The engine, which runs PTX.

find_package(Threads REQUIRED)

file(GLOB engine_sources CONFIGURE_DEPENDS ptx/*.c exec/*.c observe/*.c observe/*/*.c)
file(GLOB vector_sources CONFIGURE_DEPENDS exec/ops/*.c exec/access.c observe/traffic.c)

function(engine_settings target)
  target_link_libraries(${target} PUBLIC report Threads::Threads)
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden)
  # Each operation must round where it says. A register's row is read as whatever type an op names.
  target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${CUDATUTOR_SANITIZE}>>:-O3>
                         -ffp-contract=off -fno-math-errno -fno-strict-aliasing)
endfunction()

add_library(sim_engine STATIC ${engine_sources} ${vector_sources})
engine_settings(sim_engine)

# The code that works on whole warps is built a second time, and chosen when the CPU allows.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_library(sim_engine_avx2 OBJECT ${vector_sources})
  engine_settings(sim_engine_avx2)
  target_compile_definitions(sim_engine_avx2 PRIVATE SIM_AVX2)
  target_compile_options(sim_engine_avx2 PRIVATE -march=haswell)
  target_sources(sim_engine PRIVATE $<TARGET_OBJECTS:sim_engine_avx2>)
  target_compile_definitions(sim_engine PRIVATE SIM_HAS_AVX2)
endif()
