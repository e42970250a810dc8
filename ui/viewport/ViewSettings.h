#pragma once

#include "core/editing/Workspace.h"
#include "core/frame/Planner.h"
#include "ui/viewport/Grip.h"

namespace limn {

/// How the viewport shows the project. None of it is saved with the project.
struct ViewSettings {
    Tool tool = Tool::Select;
    bool snap = false;
    bool localAxes = false;
    bool grid = true;
    bool handles = true;
    bool highlight = true; ///< Of the selection.
    bool sunHandle = false;
    int samples = 4;
    int refinedSamples = 256; ///< What the viewport goes on to while it rests, or 0.
    int shown = -1;           ///< A choice of shaders/engine/inspect.glsl, or -1 for the picture.
    int buffer = -1;          ///< Of the current effect where the choice is its buffer, or the member of a Surface.
    bool timePasses = false;
    std::optional<size_t> lastStep;
    double split = 0.5;          ///< The snapshot's fraction of the width.
    std::optional<QString> shot; ///< The shot camera that is looked through.
    bool frameGuide = false;     ///< Shows the export's frame in the working view too.
};

/// The names of what can be shown in place of the picture.
QStringList inspectionChoices(Assets& assets);
/// The grid, the selection's highlight and the inspection that the settings call for.
PlanOptions editorPlanOptions(Workspace& workspace, const Stage& stage, const ViewSettings& settings,
                              const Camera& camera);
/// A value that was read from the picture while a choice was shown, in words.
QString describeReadout(const QString& choice, const glm::vec4& raw, const Scene& scene);

} // namespace limn
