#include "core/project/Project.h"

#include "core/base/Library.h"

#include <QFileInfo>

namespace limn {

double Timeline::frameRate() const {
    return fps >= 0.01 && fps <= 1000 ? fps : Timeline().fps;
}

double Timeline::frameAspect() const {
    return aspect >= 1e-5 && aspect <= 1e5 ? aspect : Timeline().aspect;
}

std::pair<double, double> Timeline::playedRange() const {
    const double whole = std::max(duration, 0.0);
    const double start = std::clamp(loopStart.value_or(0), 0.0, whole);
    const double end = std::clamp(loopEnd.value_or(whole), 0.0, whole);
    return start < end ? std::pair(start, end) : std::pair(0.0, whole);
}

QString MaterialEntry::effectOrDefault() const {
    return effect.isEmpty() ? defaultMaterial() : effect;
}

QString EffectEntry::displayName() const {
    return name.isEmpty() ? QFileInfo(effect).completeBaseName() : name;
}

} // namespace limn
