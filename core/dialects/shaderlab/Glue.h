#pragma once

#include "core/frame/ProgramKey.h"

namespace limn::unity {

/// The stages of a Unity pass, each with a `main` that joins it to the engine's declarations, which must precede it.
struct Stages {
    QString vertex, geometry, fragment;
};

Stages gluedStages(const Layer& layer);

} // namespace limn::unity
