#include "ui/timeline/Sheet.h"

#include "ui/common/Labels.h"

#include <QSet>

#include <numeric>

namespace limn {
namespace {

/// The same ease, or for a step nothing.
std::optional<Easing> asBezier(const Easing& ease) {
    constexpr double third = 1.0 / 3;
    switch (ease.kind) {
    case Easing::Kind::Linear:
        return Easing{Easing::Kind::Bezier, {third, third, 1 - third, 1 - third}};
    case Easing::Kind::Smooth:
        return Easing{Easing::Kind::Bezier, {third, 0, 1 - third, 1}};
    case Easing::Kind::Bezier:
        return ease;
    default:
        return std::nullopt;
    }
}

void addRowPoints(const Sheet& sheet, size_t row, std::vector<KeyPoint>& points) {
    const double y = sheet.rowTop(row) + sheet.rowHeight / 2;
    if (y < sheet.body.top() - sheet.rowHeight || y > sheet.body.bottom() + sheet.rowHeight)
        return;
    for (size_t value = sheet.rows[row].first; value < sheet.rows[row].end; ++value)
        if (const auto& curve = (*sheet.values)[value].curve)
            for (const Key& key : curve->keys())
                points.push_back({{sheet.time.toPixel(key.time), y}, value, key.time, -1, sheet.rows[row].isHeading});
}

} // namespace

double Scale::roundStep(double pixels) const {
    const double least = std::abs(perPixel()) * pixels;
    const double power = std::pow(10, std::floor(std::log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

std::vector<SheetRow> sheetRows(const KeyedValues& values, const std::vector<EffectEntry>& effects,
                                const QSet<QString>& foldedOwners) {
    std::vector<SheetRow> rows;
    for (size_t first = 0, end = 0; first < values.size(); first = end) {
        const QString& owner = values[first].id.owner;
        while (end < values.size() && values[end].id.owner == owner)
            ++end;
        const auto effect = size_t(values[first].effect);
        rows.push_back({effect < effects.size() ? effectLabel(effects[effect]) : owner, first, end, true});
        for (size_t value = first; value < end && !foldedOwners.contains(owner); ++value)
            rows.push_back({values[value].label, value, value + 1});
    }
    return rows;
}

Easing EaseHandle::movedTo(const QPointF& point) const {
    Easing moved = ease;
    moved.handles.at(2 * index) = std::clamp((point.x() - from.x()) / (to.x() - from.x()), 0.0, 1.0);
    moved.handles.at(2 * index + 1) = std::clamp((point.y() - from.y()) / (to.y() - from.y()), -10.0, 10.0);
    for (double& number : moved.handles)
        number = std::round(number * 1000) / 1000 + 0.0;
    return moved;
}

const SheetRow* Sheet::rowAt(double y) const {
    const double row = std::floor((y - rowTop(0)) / rowHeight);
    return y >= body.top() && row >= 0 && row < double(rows.size()) ? &rows[size_t(row)] : nullptr;
}

std::vector<KeyPoint> Sheet::points() const {
    std::vector<KeyPoint> found;
    for (size_t row = 0; row < rows.size() && !showsCurves; ++row)
        addRowPoints(*this, row, found);
    if (!plotted || !plotted->curve)
        return found;
    const Curve& curve = *plotted->curve;
    for (const int component : components())
        for (const Key& key : curve.keys())
            found.push_back({{time.toPixel(key.time), height.toPixel(curve.numbersAt(key.time)[component])},
                             size_t(plotted - values->data()),
                             key.time,
                             curve.mixing() == Mixing::Hold ? -1 : component});
    return found;
}

std::vector<EaseHandle> Sheet::handles(const KeySelection& selection) const {
    std::vector<EaseHandle> found;
    if (!plotted || !plotted->curve || plotted->curve->mixing() == Mixing::Hold)
        return found;
    const Curve& curve = *plotted->curve;
    for (size_t index = 0; index + 1 < curve.keys().size(); ++index) {
        const Key& key = curve.keys()[index];
        const double next = curve.keys()[index + 1].time;
        const glm::dvec4 change = glm::abs(curve.numbersAt(next) - curve.numbersAt(key.time));
        const int component = std::ranges::max(components(), {}, [&](int each) { return change[each]; });
        const QPointF from(time.toPixel(key.time), height.toPixel(curve.numbersAt(key.time)[component]));
        const QPointF to(time.toPixel(next), height.toPixel(curve.numbersAt(next)[component]));
        const auto ease = asBezier(key.ease);
        const bool isSelected = selection.contains({plotted->id, key.time}) || selection.contains({plotted->id, next});
        if (!ease || !isSelected || std::abs(to.y() - from.y()) < 1 || to.x() - from.x() < 1)
            continue;
        for (const size_t side : {0, 1}) {
            const QPointF at(std::lerp(from.x(), to.x(), ease->handles.at(2 * side)),
                             std::lerp(from.y(), to.y(), ease->handles.at(2 * side + 1)));
            found.push_back({at, from, to, key.time, side, *ease});
        }
    }
    return found;
}

std::vector<int> Sheet::components() const {
    if (alone >= 0)
        return {alone};
    std::vector<int> all(std::max<size_t>(legend().size(), 1));
    std::iota(all.begin(), all.end(), 0);
    return all;
}

std::vector<QRectF> Sheet::legend() const {
    const int count = plotted && plotted->curve ? plotted->curve->components() : 0;
    std::vector<QRectF> buttons;
    for (int component = 0; component < count && count > 1; ++component)
        buttons.emplace_back(4 + component * (rowHeight + 2), body.top() - rowHeight - 4, rowHeight, rowHeight);
    return buttons;
}

int Sheet::legendAt(const QPointF& point) const {
    const std::vector<QRectF> buttons = legend();
    const auto found = std::ranges::find_if(buttons, [&](const QRectF& button) { return button.contains(point); });
    return found == buttons.end() ? -1 : int(found - buttons.begin());
}

Scale Sheet::fittedHeight() const {
    if (!plotted || !plotted->curve)
        return {};
    const Curve& curve = *plotted->curve;
    const std::vector<int> shown = components();
    constexpr int samples = 8; // an ease may overshoot
    constexpr double margin = 14;
    double low = std::numeric_limits<double>::max();
    double high = -low;
    const Keys& keys = curve.keys();
    for (size_t index = 0; index < keys.size(); ++index) {
        const double next = keys[std::min(index + 1, keys.size() - 1)].time;
        for (int sample = 0; sample < samples; ++sample) {
            const glm::dvec4 numbers = curve.numbersAt(std::lerp(keys[index].time, next, double(sample) / samples));
            for (const int component : shown) {
                low = std::min(low, numbers[component]);
                high = std::max(high, numbers[component]);
            }
        }
    }
    const double spare = high - low > 1e-9 * std::max(std::abs(high), 1.0) ? 0 : std::max(std::abs(high), 1.0);
    return {low - spare, high + spare, std::max(body.bottom() - margin, body.top() + margin + 1), body.top() + margin};
}

} // namespace limn
