#pragma once

#include "core/stage/Stage.h"

// Values that follow the size of what an effect is put on.

namespace limn {

double powerOfTenNear(double length);
/// Keeps a panel's numbers short.
glm::dvec3 rounded(const glm::dvec3& vector, double stepsPerUnit);
/// The bounds, or a unit cube on the ground if they have no size.
Bounds orUnitCube(const Bounds& bounds);

/// What the parameter's `@fit` asks for, on a subject with a size.
glm::dvec3 fittedValue(const Parameter& parameter, const Bounds& subject);

/// Gives a surface's `@fit` parameters that its entry leaves out the values for the largest object that has the entry.
/// `entries` has one for each of the stage's materials, or null for a model's own.
void fitSurfaces(Stage& stage, const std::vector<const MaterialEntry*>& entries);

} // namespace limn
