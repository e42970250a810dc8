limn_layer(limn_ui)
set_target_properties(limn_ui PROPERTIES AUTOMOC ON)
target_link_libraries(limn_ui PUBLIC limn_renderer Qt6::Widgets Qt6::OpenGLWidgets Qt6::Svg)
target_precompile_headers(limn_ui PRIVATE <QtWidgets> <QOpenGLWidget> ${PROJECT_SOURCE_DIR}/core/editing/Workspace.h)
# Widgets spend their time in Qt, and compile much faster like this.
target_compile_options(limn_ui PRIVATE $<$<CXX_COMPILER_ID:GNU>:-O1>)
