#pragma once

#include "core/effect/LayerName.h"
#include "core/graph/Recipe.h"

// A layer's code, with its parameters declared as its values and the driver ask.

namespace limn {

/// A line that declares it.
QString glslConstant(const QString& type, const QString& name, const glm::dvec4& value, int components);

/// The parameters of a program's first layers, as flat inputs of its fragments.
struct CarriedParameters {
    CarriedParameters() = default;
    explicit CarriedParameters(const Recipe& recipe);

    size_t layers = 0;
    QString inVertex, copies, inFragment;

private:
    void add(const QString& type, const QString& name);
};

/// `code` is the effect's, or a part of it.
QString layerSource(const Recipe& recipe, size_t index, QString code, const CarriedParameters& carried);

} // namespace limn
