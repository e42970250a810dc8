#pragma once

#include <QString>

#include <vector>

namespace limn {

/// For each of an effect's keywords, whether it is on.
using KeywordStates = std::vector<bool>;

/// What a pass brings that has its own `main` in each stage, rather than functions for the engine to call. It takes
/// no coats, but other passes can build on its shape: see shaders/engine/whole.glsl.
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
    virtual KeywordStates readyVariant(const KeywordStates& wanted) const = 0;
    virtual Stages stages(const KeywordStates& variant) const = 0;
};

} // namespace limn
