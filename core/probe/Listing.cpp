#include "core/probe/Listing.h"

namespace limn {
namespace {

/// Places among a visit's readings.
using Times = std::vector<size_t>;

/// The readings of each time that a line ran. It runs again when one of its sites does. The start of a `for` goes
/// with its first round.
std::map<int, std::vector<Times>> runsOf(const Visit& visit) {
    std::map<int, std::vector<Times>> runs;
    for (size_t time = 0; time < visit.readings.size(); ++time) {
        const size_t site = visit.readings[time].site;
        std::vector<Times>& own = runs[visit.code->sites[site].line];
        if (own.empty() || std::ranges::any_of(own.back(), [&](size_t at) { return visit.readings[at].site == site; }))
            own.emplace_back();
        own.back().push_back(time);
    }
    return runs;
}

void addEntries(const Visit& visit, const Times& times, LineValues& values) {
    for (const size_t time : times) {
        const Reading& reading = visit.readings[time];
        const Site& site = visit.code->sites[reading.site];
        if (site.type.parts.empty())
            continue;
        const char* link = site.watch >= 0 ? ": " : site.label.isEmpty() ? "" : site.label == "return" ? " " : " = ";
        values.entries.push_back(
            {site.label + link + describeValue(site.type, reading.numbers), asColor(site.type, reading.numbers)});
    }
}

} // namespace

std::map<int, LineValues> listingOf(const Visit& visit, const QString& file, const Moment& moment) {
    std::map<int, LineValues> listing;
    const int index = visit.code ? int(visit.code->noting->files.indexOf(file)) : -1;
    if (index < 0)
        return listing;
    const int base = index * linesPerFile;
    std::map<int, std::vector<Times>> runs = runsOf(visit);
    const std::vector<Times>& anchor = runs[base + moment.line];
    const size_t now = anchor.empty() ? 0 : anchor[std::clamp(moment.run, 0, int(anchor.size()) - 1)].back();
    for (const Site& site : visit.code->sites) {
        const std::vector<Times>& own = runs[site.line];
        // Where readings are missing, a line without any may still have run.
        if (site.line / linesPerFile != index || listing.contains(site.line - base) || (own.empty() && visit.isCut))
            continue;
        LineValues& values = listing[site.line - base];
        if (own.empty())
            continue;
        const auto begun = std::ranges::count_if(own, [&](const Times& times) { return times[0] <= now; });
        values.runs = int(own.size());
        values.run = std::clamp(int(begun) - int(site.line <= base + moment.line), 0, values.runs - 1);
        addEntries(visit, own[values.run], values);
    }
    return listing;
}

} // namespace limn
