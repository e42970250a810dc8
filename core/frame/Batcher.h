#pragma once

#include "core/frame/Culling.h"
#include "core/frame/Surfaces.h"

namespace limn {

/// Turns parts into as few draws as their meshes and surfaces allow, leaving out what is not in view.
class Batcher {
public:
    using StylesOf = std::function<std::vector<Style>(const Surface&)>;
    enum class Order { Any, FarToNear };

    Batcher(FramePlan& plan, const Surfaces& surfaces, MeshVariants& variants, bool waitForMeshes)
        : m_plan(plan), m_surfaces(surfaces), m_variants(variants), m_wait(waitForMeshes) {}

    std::vector<Draw> draws(const std::vector<int>& parts, const Frustum& frustum, const StylesOf& stylesOf,
                            Order order = Order::Any);

    Frustum frustumOf(const Region& region) const;
    /// Whether none of these parts reaches beyond the view.
    bool allInView(const std::vector<int>& parts) const;

    /// The pixels that these parts may cover, of the view and this margin around it.
    Region areaOf(const std::vector<int>& parts, int margin = 0) const;

private:
    struct Item {
        quint64 batch = 0;
        float depth = 0;
        int part = 0;
        bool sortsTriangles = false;
    };

    glm::mat4 meshToEye(int node) const;
    static void sortForDepthTest(std::vector<Item>& items);

    void findLayered(std::vector<Item>& items, const std::vector<std::vector<Style>>& styles) const;
    void chooseTriangles(Draw& draw, const Item& item, const Frustum& frustum) const;
    void addRun(std::span<const Item> run, const std::vector<Style>& styles, const Frustum& frustum,
                std::vector<Draw>& out);

    FramePlan& m_plan;
    const Surfaces& m_surfaces;
    MeshVariants& m_variants;
    bool m_wait;
};

} // namespace limn
