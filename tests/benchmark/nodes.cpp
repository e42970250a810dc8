#include "core/nodes/Wiring.h"
#include "tests/benchmark/Timing.h"
#include "tests/ui/NodeEditor.h"
#include "ui/nodes/NodePreviews.h"

namespace limn::test {
namespace {

/// Five nodes a line. No run has had its numbers, so the driver's cache holds none of its programs.
QByteArray materialOf(int nodes) {
    QString text = "#pragma effect 1\n#include \"limn/procedural.glsl\"\n#pragma surface paint\n"
                   "void paint(Fragment f, inout Surface s) {\n    float v0 = f.uv.x;\n";
    const int lines = nodes / 5;
    for (int line = 1; line <= lines; ++line)
        text += QString("    float v%1 = mix(v%2, abs(%3 * v%4 + 0.1), %5);\n")
                    .arg(line)
                    .arg(line - 1)
                    .arg(line % 5 == 1 ? "valueNoise(f.uv, 6.0)" : QString("sin(v%1)").arg(line / 2))
                    .arg(line / 3)
                    .arg(QRandomGenerator::global()->generateDouble(), 0, 'f', 6);
    return (text + QString("    s.color = vec3(v%1, 0.5, 0.25);\n}\n").arg(lines)).toUtf8();
}

struct Bench : Folder, NodeEditor {
    explicit Bench(int nodes) {
        window.resize(1420, 850);
        workspace.open({.objects = {{.name = "Ball",
                                     .shape = "sphere",
                                     .material = MaterialEntry{.effect = write("graph.glsl", materialOf(nodes))}}},
                        .selection = {"Ball"}},
                       {});
        rest(*this);
    }

    void settle() {
        workspace.finishReloading();
        waitFor([this] { return panel().previews().isIdle(); });
        rest(*this);
    }
    /// With the painting of the canvas, and of nothing else.
    double time(const std::function<void()>& input) {
        return millisecondsOf([&] {
            input();
            canvas().grab();
        });
    }
    void wire(const QString& port) {
        session().edit([&](nodes::Draft& draft) {
            nodes::connect(draft, {node("Mix")}, draft.handleOf(draft.graph().output()), port);
        });
    }
};

const QStringList ports{"roughness", "metallic", "occlusion", "specular", "clearcoat"};

void timeALargeGraph() {
    Bench bench(200);
    print("Opening a graph of 200 nodes", bench.time([&] { bench.choose({"Material", "Edit as Nodes"}); }), "ms");
    bench.settle();
    std::map<QString, std::vector<double>> times;
    for (const char* view : {"all in sight", "at full size"}) {
        for (int round = 0; round < rounds; ++round)
            times[QString("a frame of panning, ") + view].push_back(bench.time([&] { bench.canvas().pan({3, 1}); }));
        bench.canvas().zoomBy(1 / bench.canvas().zoom(), bench.canvas().rect().center());
        bench.settle();
    }
    for (const QString& port : ports) {
        times["a new wire, until the window answers"].push_back(bench.time([&] { bench.wire(port); }));
        bench.settle();
    }
    for (const auto& [what, own] : times)
        print("In it, " + what, median(own), "ms");
}

void timeASmallGraph() {
    Bench bench(30);
    bench.choose({"Material", "Edit as Nodes"});
    bench.settle();
    std::vector<double> toPicture;
    std::vector<double> toPreviews;
    for (const QString& port : ports) {
        const auto old = bench.session().subject().look().effect;
        toPicture.push_back(millisecondsOf([&] {
            bench.wire(port);
            waitFor([&] { return bench.session().subject().look().effect != old; });
            drawAFrame(bench);
        }));
        toPreviews.push_back(toPicture.back() +
                             millisecondsOf([&] { waitFor([&] { return bench.panel().previews().isIdle(); }); }));
        bench.settle();
    }
    print("Among 30 nodes, from a new wire to the picture", median(toPicture), "ms");
    print("From that wire to all previews", median(toPreviews), "ms");
}

} // namespace

void timeTheNodes() {
    timeALargeGraph();
    timeASmallGraph();
}

} // namespace limn::test
