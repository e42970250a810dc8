#pragma once

#include "core/base/Image.h"

namespace limn {

/// The panoramas that Limn generates. A project names one in place of a file.
QStringList builtInPanoramaNames();
/// Equirectangular and HDR. Null for any other name.
std::shared_ptr<const Image> generatePanorama(const QString& name);

} // namespace limn
