# The worker. `builder` is the part that finds the toolkit and compiles, which prebuild shares.

find_path(CUPTI_INCLUDE_DIR cupti.h HINTS ${CUDAToolkit_INCLUDE_DIRS}
          ${CUDAToolkit_BIN_DIR}/../extras/CUPTI/include ${CUDAToolkit_BIN_DIR}/../include
          NO_DEFAULT_PATH)

file(GLOB sources CONFIGURE_DEPENDS build/*.c machine/*.c)
add_library(builder STATIC ${sources} session.c)
target_link_libraries(builder PUBLIC report ${CMAKE_DL_LIBS})
target_compile_definitions(builder PUBLIC
  CUDATUTOR_NVCC="${CUDAToolkit_NVCC_EXECUTABLE}"
  CUDATUTOR_SIMULATOR=$<BOOL:${CUDATUTOR_SIMULATOR}>
  CUDATUTOR_CUPTI=$<BOOL:${CUPTI_INCLUDE_DIR}>)

file(GLOB sources CONFIGURE_DEPENDS *.c child/*.c)
list(FILTER sources EXCLUDE REGEX "/session\\.c$")
add_executable(cudatutor-worker ${sources})
target_include_directories(cudatutor-worker PRIVATE ${PROJECT_SOURCE_DIR}/lessons)
if(CUPTI_INCLUDE_DIR)
  target_include_directories(cudatutor-worker SYSTEM PRIVATE ${CUPTI_INCLUDE_DIR})
endif()
target_link_libraries(cudatutor-worker PRIVATE builder libdw Threads::Threads)
target_link_options(cudatutor-worker PRIVATE
                    LINKER:--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/exports.list)
