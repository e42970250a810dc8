#include "core/probe/Story.h"

namespace limn {

QString inWords(Visit::Result result) {
    const QString words[] = {tr("drawn"), tr("discarded"), tr("failed the depth test"), tr("failed the stencil test")};
    return words[int(result)];
}

std::optional<SurfacePoint> PixelStory::surface() const {
    std::optional<SurfacePoint> found;
    for (const Visit& visit : visits)
        if (visit.surface && visit.result == Visit::Result::Drawn && visit.buffer.isEmpty())
            found = visit.surface;
    return found;
}

std::vector<WatchValue> valuesOfWatch(std::span<const Visit> visits, int watch) {
    std::vector<WatchValue> values;
    for (const Visit& visit : visits)
        for (const Reading& reading : visit.readings)
            if (const Site& site = visit.code->sites[reading.site]; site.watch == watch)
                values.push_back({&site.type, reading.numbers});
    return values;
}

} // namespace limn
