#pragma once

#include "renderer/Attachments.h"
#include "renderer/ScreenGeometry.h"
#include "renderer/Uploads.h"

namespace limn {

/// All that a renderer keeps in its context from frame to frame.
struct Device {
    Quirks quirks;
    Pacing pacing{quirks};
    Programs programs;
    Uploads uploads;
    Attachments attachments;
    ScreenGeometry geometry;
    GlBuffer frameValues;
    GlBuffer lamps;
    GlBuffer instances;
    GlBuffer sortedTriangles;
    TableTexture deformation;
    TableTexture groups;
    GlFence fence;
    Attachment image;     ///< The last picture that went to no framebuffer.
    Attachment inspected; ///< The raw values of the last inspection.
};

} // namespace limn
