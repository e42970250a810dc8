#pragma once

#include "core/frame/FramePlan.h"
#include "core/graph/Lowering.h"

namespace limn {

/// Shows the inside of a frame in place of its picture.
struct Inspection {
    StagedEffect inspector;
    int effect = -1; ///< The stage's, whose stencil, distance field and buffers are meant. The frame ends there.
    int buffer = -1;
};

struct PlanOptions {
    std::vector<StagedEffect> overlays; ///< The editor's own, such as its grid.
    std::optional<Inspection> inspection;
    bool transparentBackground = false;
    bool waits = true; ///< For meshes and programs that other threads prepare.
    bool rehearsal = false;
    std::optional<glm::ivec2> outputSize;        ///< The picture is stretched to it.
    std::optional<int> columnLimit;              ///< The output's columns from this one on are left as they are.
    GraphCache* graphs = nullptr;                ///< Without one, the stack is lowered anew...
    Improvements improvements = allImprovements; ///< ...with these.
};

/// As they are drawn, with the backdrop's.
std::vector<const StagedEffect*> effectsInOrder(const Stage& stage, const PlanOptions& options);
std::shared_ptr<const Graph> graphOf(const Stage& stage, const PlanOptions& options);
FramePlan planFrame(const Stage& stage, double seconds, const View& view, MeshVariants& variants,
                    const PlanOptions& options);
FramePlan planPick(const Stage& stage, double seconds, View view, MeshVariants& variants, bool rehearsal = false);

} // namespace limn
