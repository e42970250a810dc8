#pragma once

#include "core/frame/View.h"

namespace limn {

/// Moved along its direction until the box fits.
Camera framed(Camera camera, const Bounds& bounds, double aspect);
/// The same for points within the box, whose middle it looks at.
Camera framed(Camera camera, const Bounds& bounds, std::span<const glm::vec3> points, double aspect);
/// Enough points of the shown parts to frame them by, since a box's corners stand far out from a round model. With
/// `groups`, only of the nodes that are in one.
std::vector<glm::vec3> framingPoints(const Stage& stage, const Pose& pose, const std::vector<int>& groups = {});
/// The project's camera, or one that frames the scene throughout its clips and keys.
Camera cameraFor(const Project& project, const Stage& stage, double aspect);
/// One that shows a model alone as large as it fits, in the middle of the image.
Camera closeCamera(const Stage& stage, double aspect);

} // namespace limn
