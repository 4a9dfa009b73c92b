# A module is a folder of C files, and may use only the modules and libraries named for it here.
function(add_module name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

add_module(base m Iconv::Iconv)
add_module(text base)
add_module(gpu base cuda_headers)
add_module(report gpu PkgConfig::JANSSON)
add_module(lab report)
add_module(course report PkgConfig::YAML)
add_module(settings course lab)
add_module(page course text PkgConfig::CMARK)
add_module(panel page lab)
add_module(xray panel)
add_module(present xray)
add_module(tui present PkgConfig::NCURSES)
add_module(cli settings tui)

add_executable(cudatutor cli/main.c)
target_link_libraries(cudatutor PRIVATE cli)

add_subdirectory(worker)
if(CUDATUTOR_SIMULATOR)
  add_subdirectory(sim)
endif()

add_executable(cudatutor-prebuild prebuild/main.c)
target_link_libraries(cudatutor-prebuild PRIVATE builder course)

# All that runs, without the lessons' kernels.
add_custom_target(programs DEPENDS cudatutor cudatutor-worker cudatutor-prebuild)
if(CUDATUTOR_SIMULATOR)
  add_dependencies(programs cudatutor-sim)
endif()
