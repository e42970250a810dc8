#pragma once

#include "core/stage/Stage.h"

#include <set>

namespace limn {

/// All of a stage that decides its graph: no value, view or time.
struct Stack {
    struct Entry {
        QString name;
        std::shared_ptr<const Effect> file;
        bool everything = true;
        bool underlay = false;

        bool operator==(const Entry&) const = default;
    };
    struct Material {
        std::shared_ptr<const Effect> file;
        std::optional<int> queue;

        auto operator<=>(const Material&) const = default;
    };
    /// The last effect shows the inside of the frame, in place of its picture.
    struct Inspection {
        int effect = -1; ///< The one whose stencil, distance field and buffers are meant. The frame ends there.
        int buffer = -1;

        bool operator==(const Inspection&) const = default;
    };

    std::vector<Entry> effects; ///< In the order of drawing, disabled ones too.
    std::set<Material> materials;
    std::optional<Inspection> inspection;
    bool fewNodes = false; ///< Every id fits a half float.

    bool operator==(const Stack&) const = default;
};

Stack stackOf(const Stage& stage, const std::vector<const StagedEffect*>& effects);

} // namespace limn
