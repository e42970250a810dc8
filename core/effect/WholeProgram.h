#pragma once

#include <QString>

namespace limn {

/// What a pass brings that has its own `main` in each stage, rather than functions for the engine to call. It takes
/// no coats, but other passes can build on its shape: see shaders/engine/whole.glsl. A variant has a bit for each of
/// the effect's keywords that is on.
class WholeProgram {
public:
    /// GLSL that follows the engine's declarations. A parameter is the uniform of its name after `prefixOf(0)`.
    struct Stages {
        QString vertex, geometry, fragment;
    };

    WholeProgram() = default;
    virtual ~WholeProgram() = default;
    Q_DISABLE_COPY_MOVE(WholeProgram)

    /// The wanted variant if `stages` has it at once. Else another that it has, while a thread makes this one.
    virtual quint64 readyVariant(quint64 wanted) const = 0;
    virtual Stages stages(quint64 variant) const = 0;
};

} // namespace limn
