#pragma once

#include "core/effect/Effect.h"

namespace limn::unity {

/// Why a Unity shader with its defaults would draw a black or empty material, as it would in Unity, where a `.mat` or
/// a script supplies the rest. Empty if nothing tells so.
QString whyBlank(const Look& look);

} // namespace limn::unity
