# The tests that use threads, as a program of their own for ThreadSanitizer. It leaves out all other tests and
# most of their helpers, so that it builds quickly.
add_executable(aurasim_thread_tests
    main.cpp threads/races_test.cpp sim/threads_test.cpp server/loop_threads_test.cpp
    support/files.cpp support/process/process.cpp support/world/random_rules.cpp support/world/workloads.cpp)
aurasim_own_code(aurasim_thread_tests)
target_compile_definitions(aurasim_thread_tests PRIVATE ${test_paths})
target_link_libraries(aurasim_thread_tests PRIVATE aurasim_server aurasim::storm fmt::fmt ${catch})
add_dependencies(aurasim_thread_tests aurasim)
set_source_files_properties(main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -fno-sanitize=all)
# A world splits its ticks only when it is large, and that would take minutes with no optimisation.
target_compile_options(aurasim_tick PRIVATE -O1)
catch_discover_tests(aurasim_thread_tests PROPERTIES TIMEOUT 600)
