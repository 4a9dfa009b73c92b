if(TARGET sim_engine)
  add_library(engine_rig STATIC rig.c)
  target_link_libraries(engine_rig PUBLIC sim_engine test_support)
  add_tests(engine_rig)

  add_executable(engine_generate generate.c)
  target_link_libraries(engine_generate PRIVATE base)
  add_dependencies(test_engine_programs engine_generate cudatutor cudatutor-worker cudatutor-sim)

  # All that the tests engine.* need, for a build that runs only those.
  get_directory_property(targets BUILDSYSTEM_TARGETS)
  add_custom_target(engine_tests)
  add_dependencies(engine_tests ${targets})
endif()
