// What 1,000 keyed values add to a frame: the keys are played, and the scene is posed again if they move it.

#include "core/project/Keys.h"
#include "core/stage/Stage.h"
#include "tests/support/Suite.h"

#include <QElapsedTimer>
#include <QJsonArray>

#include <cstdio>

using namespace limn;

namespace {

constexpr int valueCount = 1000;
constexpr int frames = 600;

/// Ten, with every kind of ease.
QJsonValue keysOf(const std::function<QJsonValue(double)>& valueFor, int seed) {
    Keys keys;
    for (int index = 0; index < 10; ++index)
        keys.push_back({double(index),
                        valueFor((index * 7 + seed) % 10 / 10.0),
                        {Easing::Kind((index + seed) % 4), {0.4, 0.1, 0.3, 1}}});
    return withKeys({}, keys);
}

void time(const char* what, const std::function<void(SceneObject&, int seed)>& key) {
    Project project;
    for (int index = 0; index < valueCount; ++index)
        key(project.objects.emplace_back(SceneObject{.name = QString::number(index), .shape = "cube"}), index);
    Assets assets;
    Stage stage = stageProject(project, assets);
    if (!stage.diagnostics.empty() || !stage.animation)
        qFatal("The keys are not played");
    std::vector<double> times(frames);
    for (int frame = 0; frame < frames; ++frame) {
        QElapsedTimer timer;
        timer.start();
        stage.seek(frame / 60.0);
        stage.poseAt(frame / 60.0);
        times[frame] = double(timer.nsecsElapsed()) / 1e6;
    }
    std::ranges::sort(times);
    std::printf("| What 1,000 keyed %s add to a frame | %.3f ms |\n", what, times[frames / 2]);
}

} // namespace

int main(int argc, char** argv) {
    serveAsWorker(argc, argv);
    const QCoreApplication application(argc, argv);
    time("numbers", [](SceneObject& object, int seed) {
        object.material = MaterialEntry{.values = {{"roughness", keysOf([](double share) { return share; }, seed)}}};
    });
    time("colors", [](SceneObject& object, int seed) {
        const auto color = [](double share) { return Color{{share, 1 - share, share / 2, 1}}.toHex(); };
        object.material = MaterialEntry{.values = {{"color", keysOf(color, seed)}}};
    });
    time("positions", [](SceneObject& object, int seed) {
        object.keys["position"] = keysOf([](double share) { return QJsonArray{share, 0, -share}; }, seed);
    });
    return 0;
}
