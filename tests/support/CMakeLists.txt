limn_layer(limn_test_support STATIC)
target_link_libraries(limn_test_support PUBLIC limn_core Qt6::Test)
target_compile_definitions(limn_test_support PUBLIC LIMN_SOURCE_DIR="${drive}${PROJECT_SOURCE_DIR}")
target_compile_options(limn_test_support PRIVATE ${unoptimized})
