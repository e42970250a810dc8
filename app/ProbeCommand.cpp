#include "app/Shot.h"
#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/base/Limits.h"
#include "core/probe/StoryJson.h"

#include <QDir>
#include <QRegularExpression>

namespace limn {
namespace {

/// From the top left corner.
glm::ivec2 readPixel(CommandLine& line, const glm::ivec2& size) {
    static const QRegularExpression form(R"(^\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*$)");
    const auto match = form.match(line.value("pixel"));
    const glm::ivec2 pixel(match.captured(1).toInt(), match.captured(2).toInt());
    if (!line.isSet("pixel"))
        line.reject(tr("the pixel is missing: add --pixel X,Y"));
    else if (!match.hasMatch())
        line.reject(tr("--pixel takes X,Y, not '%1'").arg(line.value("pixel")));
    else if (glm::clamp(pixel, glm::ivec2(0), size - 1) != pixel)
        line.reject(tr("the pixel %1 is outside the image of %2").arg(line.value("pixel"), line.value("size")));
    return pixel;
}

std::vector<Watch> readWatches(CommandLine& line) {
    static const QRegularExpression form(R"(^(.+?):([1-9]\d{0,8}):(.*\S.*)$)",
                                         QRegularExpression::DotMatchesEverythingOption);
    std::vector<Watch> watches;
    for (const QString& text : line.values("watch")) {
        const auto match = form.match(text);
        if (!match.hasMatch())
            line.reject(tr("--watch takes FILE:LINE:EXPRESSION, not '%1'").arg(text));
        watches.push_back({match.captured(1), match.captured(2).toInt(), match.captured(3)});
    }
    return watches;
}

/// The shader file that a watch means: by its path from here or from the project, or else by the end of its path.
QString fileMeant(const QString& name, const QString& project, const Stage& stage, Diagnostics& diagnostics) {
    QStringList files;
    for (const StagedMaterial& material : stage.materials)
        files += material.look.effect->files;
    for (const StagedEffect& effect : stage.effects)
        files += effect.look.effect ? effect.look.effect->files : QStringList();
    files.removeDuplicates();
    for (const QString& folder : {QDir::currentPath(), QFileInfo(project).absolutePath()})
        for (const QString& file : files)
            if (QFileInfo(file) == QFileInfo(resolvePath(folder, name)))
                return file;
    files.removeIf(
        [&](const QString& file) { return !file.endsWith('/' + name) && !file.endsWith('/' + name + ".glsl"); });
    if (files.size() > 1)
        diagnostics.error("--watch", 0, tr("'%1' could be any of %2").arg(name, files.join(", ")));
    return files.value(0, name);
}

QString describe(const glm::vec4& color) {
    return describeNumbers({&color.x, 4});
}

QString describe(const Visit& visit) {
    QString text = visit.effect + ": " + visit.pass;
    if (!visit.node.isEmpty())
        text += tr(" on %1").arg(visit.node);
    if (!visit.buffer.isEmpty())
        text += tr(" into %1").arg(visit.buffer);
    if (visit.result != Visit::Result::Drawn || !visit.color)
        return text + ": " + inWords(visit.result);
    return text + tr(": returned %1, leaving %2").arg(describe(*visit.color), describe(visit.after));
}

void printStory(const PixelStory& story, const std::vector<Watch>& watches) {
    QStringList lines{tr("Color %1").arg(describe(story.color))};
    if (const auto surface = story.surface())
        lines << tr("Position %1, normal %2, UV %3, depth %4")
                     .arg(describeNumbers({&surface->position.x, 3}), describeNumbers({&surface->normal.x, 3}),
                          describeNumbers({&surface->uv.x, 2}), describeNumbers({&surface->depth, 1}));
    for (const Visit& visit : story.visits)
        lines << "  " + describe(visit);
    for (int index = 0; index < int(watches.size()); ++index) {
        QStringList values;
        for (const WatchValue& value : valuesOfWatch(story.visits, index))
            values << describeValue(*value.type, value.numbers);
        lines << watches[index].expression +
                     (values.isEmpty() ? tr(": the pixel never reaches this line") : " = " + values.join(", "));
    }
    for (const QString& line : lines)
        print(printable(line) + '\n');
}

void probe(Shot& shot, const glm::ivec2& pixel, const std::vector<Watch>& watches, bool asJson) {
    const StillOptions& still = shot.still;
    const View view = frameOfStill(*shot.renderer, shot.stage, shot.camera, still).second;
    Instruments instruments;
    const PixelStory story =
        probePixel(shot.stage, still.seconds, view, {pixel.x, still.size.y - 1 - pixel.y}, {.watches = watches},
                   instruments, shot.assets.meshVariants(), shot.renderer->replays());
    for (const Diagnostics& errors : story.ofWatches)
        shot.diagnostics.add(errors);
    shot.diagnostics.add(story.problems);
    shot.diagnostics.add(shot.renderer->takeDriverErrors());
    for (const Visit& visit : story.visits)
        if (visit.isCut)
            shot.diagnostics.warning(visit.file, visit.line,
                                     tr("the watches give more than the limit of %1 values, so those in the middle "
                                        "are left out")
                                         .arg(limits::probeNotes));
    if (shot.diagnostics.hasErrors())
        return;
    if (asJson)
        print(formatJson(storyJson(story, watches), {"effect", "pass", "node", "result", "color", "after"}));
    else
        printStory(story, watches);
}

} // namespace

int runProbe(const QStringList& arguments) {
    CommandLine line;
    Shot::addOptions(line, false);
    line.addOptions({
        {"pixel", tr("The pixel, counted from 0,0 at the top left corner."), "X,Y"},
        {"watch", tr("Work the expression out just before that line runs. Repeatable."), "FILE:LINE:EXPRESSION"},
        {"json", tr("Print JSON.")},
    });
    line.read(arguments, CommandLine::Files::One);
    Shot shot(line);
    if (line.isWrong())
        return WrongCall;
    const glm::ivec2 pixel = readPixel(line, shot.still.size);
    std::vector<Watch> watches = readWatches(line);
    if (line.isWrong())
        return WrongCall;
    if (shot.load()) {
        for (Watch& watch : watches)
            watch.file = fileMeant(watch.file, line.files()[0], shot.stage, shot.diagnostics);
        probe(shot, pixel, watches, line.isSet("json"));
    }
    return report(shot.diagnostics);
}

} // namespace limn
