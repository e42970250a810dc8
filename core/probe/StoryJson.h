#pragma once

#include "core/probe/Probe.h"

#include <QJsonObject>

namespace limn {

/// What `limn probe --json` prints.
QJsonObject storyJson(const PixelStory& story, const std::vector<Watch>& watches);

} // namespace limn
