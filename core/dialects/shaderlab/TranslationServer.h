#pragma once

namespace limn::unity {

/// Returns only if this process is not the child that translates HLSL.
void serveTranslation(int argc, char** argv);

} // namespace limn::unity
