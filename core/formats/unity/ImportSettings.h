#pragma once

#include "core/effect/MapValue.h"

namespace limn::unity {

/// How Unity imports a texture, as the `.meta` file beside it says.
struct ImportSettings {
    QStringList files; ///< That file, if there is one.
    Texture::Sampling sampling;
    Diagnostics diagnostics;
    MapOptions options;
};

ImportSettings readImportSettings(const QString& image);

} // namespace limn::unity
