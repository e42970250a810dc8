#pragma once

#include "core/editing/KeyEdits.h"

#include <QRectF>

// Where the timeline's rows, keys and handles are, in the pixels of its view.

namespace limn {

/// Lays a range of numbers along a range of pixels.
struct Scale {
    double low = 0;
    double high = 1;
    double lowPixel = 0;
    double highPixel = 1;

    double toPixel(double number) const { return lowPixel + (number - low) / (high - low) * (highPixel - lowPixel); }
    double fromPixel(double pixel) const { return low + (pixel - lowPixel) * perPixel(); }
    double perPixel() const { return (high - low) / (highPixel - lowPixel); }
    /// 1, 2 or 5 times a power of ten, which is at least that many pixels long.
    double roundStep(double pixels) const;
};

/// An owner's heading, which stands for all of its values, or one value.
struct SheetRow {
    QString label;
    size_t first = 0; ///< Among the values.
    size_t end = 0;
    bool isHeading = false;
};
/// An effect's heading is its label in the stack.
std::vector<SheetRow> sheetRows(const KeyedValues& values, const std::vector<EffectEntry>& effects,
                                const QSet<QString>& foldedOwners);

/// One place where a key shows.
struct KeyPoint {
    QPointF at;
    size_t value = 0;
    double time = 0;
    int component = -1; ///< On a curve, the number that it shows.
    bool inHeading = false;
};

/// One of the two points that shape the way from a key to the next.
struct EaseHandle {
    QPointF at;
    QPointF from; ///< The key's place on the curve.
    QPointF to;   ///< The next key's.
    double time = 0;
    size_t index = 0; ///< 0 at the key, and 1 at the next.
    Easing ease;      ///< As a Bezier.

    /// The ease with this handle at another place.
    Easing movedTo(const QPointF& point) const;
};

/// It points into the list of values that it was made from.
struct Sheet {
    const KeyedValues* values = nullptr;
    std::vector<SheetRow> rows;
    QRectF names, ruler, body;
    double rowHeight = 1;
    double scrolled = 0;
    Scale time;
    bool showsCurves = false;
    const KeyedValue* plotted = nullptr; ///< Its curves stand in place of the rows of keys.
    int alone = -1;                      ///< The only one of its numbers that is shown, or -1 for all.
    Scale height;                        ///< Of those curves.

    double rowTop(size_t row) const { return body.top() + double(row) * rowHeight - scrolled; }
    /// Null beside the rows.
    const SheetRow* rowAt(double y) const;
    /// Those of the plotted value that have a curve. A choice or a texture has one, level.
    std::vector<int> components() const;
    /// A button for each of the plotted value's numbers, if it has several.
    std::vector<QRectF> legend() const;
    /// -1 beside those.
    int legendAt(const QPointF& point) const;
    /// Holds all of the shown curves, with a margin.
    Scale fittedHeight() const;
    /// Those of the rows in view, or of the plotted value.
    std::vector<KeyPoint> points() const;
    /// Those of the plotted value's selected keys.
    std::vector<EaseHandle> handles(const KeySelection& selection) const;
};

} // namespace limn
