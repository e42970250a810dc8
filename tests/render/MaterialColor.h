#pragma once

#include "tests/render/Studio.h"

#include <QTest>

namespace limn::test {

/// On a sheet that it adds to the studio. It allows warnings.
inline glm::vec3 colorOnSheet(Studio& studio, const MaterialEntry& material) {
    studio.add("Probe", "sheet", "#ff0000", {}, glm::dvec3(2)).material = material;
    studio.stage = stageProject(studio.project, studio.assets);
    if (studio.stage.diagnostics.hasErrors())
        QTest::qFail(qPrintable(studio.stage.diagnostics.toString()), __FILE__, __LINE__);
    return studio.draw().at(pixelOf(0.5, 0.5));
}

} // namespace limn::test
