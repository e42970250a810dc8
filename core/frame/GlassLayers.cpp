#include "core/frame/GlassLayers.h"

#include "core/base/Limits.h"

namespace limn {
namespace {

struct Item {
    int part = 0;
    bool isGlass = false;
    Bounds bounds;
    float depth = 0;
    Region area;
    enum class State { New, Open, Settled } state = State::New;
    int layer = 0;
    std::vector<Item*> behind;
    bool isShown = false; ///< Through some glass.
};

/// From far to near.
std::vector<Item> itemsOf(const FramePlan& plan, const Batcher& batcher, const std::vector<int>& glass,
                          const std::vector<int>& blended) {
    std::vector<Item> items;
    for (const auto* parts : {&glass, &blended}) {
        for (const int part : *parts) {
            const Bounds& bounds = plan.pose->partBounds[part];
            const float depth = plan.view.depthOf(bounds.center());
            items.push_back({part, parts == &glass, bounds, std::isfinite(depth) ? depth : 0, batcher.areaOf({part})});
        }
    }
    std::ranges::sort(items, {}, [](const Item& item) { return std::pair(-item.depth, item.part); });
    return items;
}

/// As liquid in its bottle, whose box may reach as far on some sides.
bool isInside(const Bounds& inner, const Bounds& outer) {
    const float slack = 0.02F * outer.radius();
    return inner.radius() < outer.radius() && Bounds{outer.low - slack, outer.high + slack}.holds(inner);
}

bool isBehind(const Item& one, const Item& other, const View& view) {
    if (one.isGlass || other.isGlass) {
        for (int axis = 0; axis < 3; ++axis) { // a plane between them decides
            const bool isBelow = one.bounds.high[axis] < other.bounds.low[axis];
            if (!isBelow && other.bounds.high[axis] >= one.bounds.low[axis])
                continue;
            const float face = isBelow ? other.bounds.low[axis] : other.bounds.high[axis];
            const float towardEye = view.orthographic ? -view.forward[axis] : view.eye[axis] - face;
            return isBelow ? towardEye > 0 : towardEye < 0;
        }
        if (isInside(one.bounds, other.bounds) || isInside(other.bounds, one.bounds))
            return isInside(one.bounds, other.bounds);
    }
    return &one < &other;
}

/// Gives it a layer after all that lies behind it. A cycle is cut where it closes.
void settle(Item& item, std::span<Item> all, const View& view) {
    if (item.state != Item::State::New)
        return;
    item.state = Item::State::Open;
    for (Item& other : all) {
        const glm::ivec2 shared = item.area.within(other.area).size;
        if (other.state == Item::State::Open || shared.x == 0 || shared.y == 0 || !isBehind(other, item, view))
            continue;
        settle(other, all, view);
        item.behind.push_back(&other);
        item.layer = std::max(item.layer, other.layer + int(other.isGlass));
    }
    item.state = Item::State::Settled;
}

void markShown(Item& through) {
    for (Item* item : through.behind)
        if (!std::exchange(item->isShown, true))
            markShown(*item);
}

} // namespace

GlassLayers::GlassLayers(const FramePlan& plan, const Batcher& batcher, const std::vector<int>& glass,
                         const std::vector<int>& blended) {
    std::vector<Item> items = itemsOf(plan, batcher, glass, blended);
    const std::span<Item> sorted = std::span(items).last(std::min<size_t>(items.size(), limits::sortedParts));
    for (Item& item : sorted)
        settle(item, sorted, plan.view);
    int top = 0;
    for (Item& item : items) {
        if (!item.isGlass)
            continue;
        top = std::max(top, item.layer);
        markShown(item);
    }
    const int merged = std::max(top + 1 - limits::glassLayers, 0); // the farthest give way
    layers.resize(top + 1 - merged);
    for (const Item& item : items) {
        if (!item.isGlass && !item.isShown) {
            inFront.push_back(item.part);
            continue;
        }
        const size_t place = std::clamp(item.layer - merged, 0, top - merged);
        (item.isGlass ? layers[place].glass : layers[place].blended).push_back(item.part);
        if (const size_t seenBy = place + size_t(item.isGlass); item.isShown && seenBy < layers.size())
            layers[seenBy].changed = layers[seenBy].changed.value_or(item.area).joined(item.area);
    }
}

} // namespace limn
