#pragma once

namespace limn {

/// Every `main` ends with this, in place of returning. Each system's Platform file defines it.
[[noreturn]] void exitProcess(int status);

} // namespace limn
