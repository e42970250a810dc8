#pragma once

#include "core/scene/Pose.h"

namespace limn {

/// Something about the meshes that can make a line look wrong.
struct Finding {
    QString problem;
    QString advice;
    QStringList nodes; ///< Paths.
};

std::vector<Finding> meshReport(const Scene& scene, const Pose& pose);
/// As paragraphs of plain text.
QString formatReport(const std::vector<Finding>& findings);

} // namespace limn
