#include "core/nodes/Layout.h"
#include "tests/core/NodeCase.h"
#include "tests/support/Checks.h"
#include "tests/support/Suite.h"

using namespace limn;
using namespace limn::nodes;

namespace {

const QString head = "#pragma effect 1\n// A test.\n\nuniform float gain = 1.0; // @range(0, 2)\n\n"
                     "#pragma surface paint\nvoid paint(Fragment f, inout Surface s) {\n";

/// A surface whose statements are parted by `|`.
struct Surface : test::NodeCase {
    explicit Surface(const QString& lines)
        : NodeCase(head + "    " + QString(lines).replace('|', "\n    ") + "\n}\n") {}

    QString body() const {
        return file->text().mid(graph.body.start + 1, graph.body.length() - 2).trimmed().replace("\n    ", "|");
    }
    /// A node's handle is at first its anchor.
    Handle at(const QString& name) const { return graph.nodes[socket(name).node].anchor; }
    Socket socket(const QString& name) const {
        return {int(std::ranges::find(graph.nodes, name, &GraphNode::name) - graph.nodes.begin())};
    }
    QString flowInto(const QString& port) const {
        return test::meaningOf(graph, graph.nodes.back().inputs.at(graph.nodes.back().portNamed(port)));
    }
    /// The new body, or the refusal.
    QString after(const std::function<void(Draft&)>& change) {
        const QString refusal = edit(change);
        return refusal.isEmpty() ? body() : refusal;
    }
    QString afterWiring(const QString& from, const QString& to, const QString& port) {
        return after([&](Draft& draft) { nodes::connect(draft, socket(from), at(to), port); });
    }
    NodeType typeCalled(const QString& words) const {
        const std::vector<NodeType> types = nodeTypesFor(*file, graph);
        return types[search(types, words).at(0)];
    }
};

} // namespace

class NodeEditTest : public QObject {
    Q_OBJECT

private slots:
    void codeIsReadAsAGraph_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("flow");
        QTest::newRow("an expression") << "s.alpha = -sin(f.uv.x * (gain + 2));"
                                       << "-(sin(*(x(f.uv), +(gain, 2))))";
        QTest::newRow("a wire's name") << "float a = sin(gain), b = a;|s.alpha = b * a;"
                                       << "*(sin(gain), sin(gain))";
        QTest::newRow("assigned again") << "float a = gain;|a = sin(a);|a *= 3.0;|s.alpha = a;"
                                        << "*=(sin(gain), 3)";
        QTest::newRow("a part") << "vec2 a = f.uv;|a.y = gain;|s.alpha = length(a);"
                                << "length(y =(f.uv, gain))";
        QTest::newRow("the output read back") << "s.metallic = sin(gain);|s.alpha = s.metallic + s.ior;"
                                              << "+(sin(gain), s.ior)";
        QTest::newRow("a loop") << "float a = sin(gain);|for (int i = 0; i < 3; ++i) a *= limn.time;|s.alpha = a;"
                                << "code(sin(gain), limn.time)";
        QTest::newRow("a branch") << "s.alpha = 0.5;|if (gain > 1.0) s.color = vec3(0);"
                                  << "0.5";
        QTest::newRow("an out argument") << "float whole;|float part = modf(gain, whole);|s.alpha = whole;"
                                         << "code(gain, )";
        QTest::newRow("a whole surface") << "s = defaultSurface(f);|s.alpha = s.roughness;"
                                         << "roughness(defaultSurface(f))";
        QTest::newRow("directives") << "s.alpha = gain;\n#if 0\ns.alpha = 0.0;\n#endif"
                                    << "code(s.alpha, gain)";
    }

    void codeIsReadAsAGraph() {
        QFETCH(const QString, body);
        QTEST(Surface(body).flowInto("alpha"), "flow");
    }

    void wiringWritesWhatAPersonWould_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("wire");
        QTest::addColumn<QString>("result");
        const auto row = [](const char* name, const char* body, const char* wire, const char* result) {
            QTest::newRow(name) << body << wire << result;
        };
        row("to the output", "float wave = sin(gain); // slow", "sin Surface alpha",
            "float wave = sin(gain); // slow|s.alpha = wave;");
        row("a number to a color", "float wave = sin(gain);|s.color = vec3(0.5);", "sin Surface color",
            "float wave = sin(gain);|s.color = vec3(wave);");
        row("a second reader", "s.alpha = 0.5 * (gain + 1.0);", "+ Surface metallic",
            "float sum = gain + 1.0;|s.alpha = 0.5 * sum;|s.metallic = sum;");
        row("the old one stays", "float wave = sin(gain);|s.alpha = gain * 2.0;", "sin Surface alpha",
            "float wave = sin(gain);|float product = gain * 2.0;|s.alpha = wave;");
        row("backwards", "float a = sin(0.0);|// Later.|float b = cos(gain);|s.alpha = a;", "cos sin angle",
            "// Later.|float b = cos(gain);|float a = sin(b);|s.alpha = a;");
        row("types follow", "vec3 p = f.world;|float a = 1.0 * gain;|float b = sin(a);|s.alpha = b;", "f.world * a",
            "vec3 p = f.world;|vec3 a = p * gain;|vec3 b = sin(a);|s.alpha = b.x;");
        row("literals follow", "vec3 p = f.world;|float a = mix(0.0, 1.0, gain);", "f.world mix x",
            "vec3 p = f.world;|vec3 a = mix(p, vec3(1.0), gain);");
        row("an earlier value", "float a = sin(gain);|a = cos(a);|s.alpha = a;", "sin Surface metallic",
            "float sinValue = sin(gain);|float a = sinValue;|a = cos(a);|s.alpha = a;|s.metallic = sinValue;");
        row("a cycle", "s.alpha = sin(cos(gain));", "sin cos angle",
            "That would make a cycle: this node's value already flows into the other.");
        row("no conversion", "Surface t = defaultSurface(f);", "defaultSurface Surface alpha",
            "A Surface cannot be made into the float that is needed here.");
        row("the whole comes first", "Surface t = defaultSurface(f);|s.alpha = 0.5;", "defaultSurface Surface surface",
            "Surface t = defaultSurface(f);|s = t;|s.alpha = 0.5;");
        row("into code", "float wave = sin(gain);|if (gain > 1.0) s.alpha = 0.5;", "sin code gain",
            "float wave = sin(gain);|float gain2 = wave;|if (gain2 > 1.0) s.alpha = 0.5;");
    }

    void wiringWritesWhatAPersonWould() {
        QFETCH(const QString, body);
        QFETCH(const QString, wire);
        QFETCH(const QString, result);
        const QStringList ends = wire.split(' ');
        Surface surface(body);
        QString name = surface.graph.nodes[surface.socket(ends[1]).node].portNamed(ends[2]) < 0
                           ? surface.graph.nodes[surface.socket(ends[1]).node].inputs[0].name
                           : ends[2];
        const QString sine =
            nameForValueOf(surface.graph, std::min(surface.socket("sin").node, surface.graph.output()));
        QCOMPARE(surface.afterWiring(ends[0], ends[1], name), QString(result).replace("sinValue", sine));
    }

    void aDisconnectedNodeStays() {
        Surface surface("s.color = vec3(gain * 2.0);|s.alpha = 0.5;");
        QCOMPARE(surface.after([&](Draft& draft) { nodes::disconnect(draft, surface.at("Surface"), "color"); }),
                 "float product = gain * 2.0;|s.alpha = 0.5;");
    }

    void deletingKeepsTheRest() {
        const QString body = "// Waves.|float wave = sin(gain * 2.0);|s.alpha = 1.0 - wave;";
        for (const bool reconnects : {false, true}) {
            Surface surface(body);
            QCOMPARE(surface.after([&](Draft& draft) { removeNodes(draft, {surface.at("sin")}, reconnects); }),
                     QString("float product = gain * 2.0;|// Waves.|s.alpha = 1.0 - %1;")
                         .arg(reconnects ? "product" : "0.0"));
        }
    }

    void aNodeGoesOntoAWire() {
        Surface surface("float product = 1.0 * 3.0;|s.color = f.normal;");
        QCOMPARE(
            surface.after([&](Draft& draft) { insertBefore(draft, surface.at("*"), surface.at("Surface"), "color"); }),
            "vec3 product = f.normal * 3.0;|s.color = product;");
    }

    void aPlaceIsAComment() {
        Surface surface("s.alpha = sin(gain + 1.0); // slow");
        const auto move = [&](const char* name, double x) {
            return surface.after([&](Draft& draft) { moveNodes(draft, {{surface.at(name), {x, -8}}}); });
        };
        QCOMPARE(move("sin", 1), "s.alpha = sin(gain + 1.0); // slow @node(1, -8)");
        QCOMPARE(move("+", 2), "float sum = gain + 1.0; // @node(2, -8)|s.alpha = sin(sum); // slow @node(1, -8)");
        QVERIFY(move("Surface", 3).startsWith("// @node(3, -8)|"));
        QCOMPARE(surface.graph.nodes.back().place, QPointF(3, -8));
        QCOMPARE(surface.after(tidy), "float sum = gain + 1.0;|s.alpha = sin(sum); // slow");
        QCOMPARE(surface.after([&](Draft& draft) { setFrame(draft, {surface.at("+")}, "Foam (a)\n*/ \\"); }),
                 "float sum = gain + 1.0; // @frame(Foam [a] */ \\)|s.alpha = sin(sum); // slow");
    }

    void aPlaceMayFollowTheSlashesDirectly() {
        Surface surface("s.alpha = sin(gain); //@node(1, 2)");
        QCOMPARE(surface.after([&](Draft& draft) {
            moveNodes(draft, {{surface.at("sin"), {3, 4}}});
        }),
                 "s.alpha = sin(gain); // @node(3, 4)");
    }

    void aNewNodeBringsWhatItNeeds() {
        Surface surface("s.alpha = 0.5;");
        QCOMPARE(surface.after([&](Draft& draft) {
            addNode(draft, surface.typeCalled("model surface"), {5, 6});
        }),
                 "Surface surface = modelSurface(f); // @node(5, 6)|s.alpha = 0.5;");
        QVERIFY(surface.file->text().contains("// A test.\n\n#include \"limn/model.glsl\"\n\nuniform"));
        QCOMPARE(surface.graph.nodes[surface.graph.nodeAt(surface.last.made.at(0))].name, "modelSurface");
        const Socket model = surface.socket("modelSurface");
        QCOMPARE(surface.after([&](Draft& draft) {
            addNode(draft, membersOf(surface.graph.nodes[model.node].type())[3], {}, model);
        }),
                 "Surface surface = modelSurface(f); // @node(5, 6)|float roughness2 = surface.roughness; // @node(0, "
                 "0)|s.alpha = 0.5;");
    }

    void searchKnowsOtherToolsNames() {
        const Surface surface("s.alpha = 0.5;");
        QCOMPARE(surface.typeCalled("branch").title, "Select");
        QCOMPARE(surface.typeCalled("gain").text, "gain");
        QCOMPARE(surface.typeCalled("time").text, "limn.time");
        const std::vector<NodeType> types = nodeTypesFor(*surface.file, surface.graph);
        QVERIFY(search(types, "add", {.taking = shader::Type::opaque("sampler2D")}).empty() ||
                types[search(types, "add", {.taking = shader::Type::opaque("sampler2D")})[0]].title != "Add");
    }

    void aValueBecomesAParameter() {
        Surface surface("s.color = vec3(1.0, 0.214041, 0.0);");
        QCOMPARE(surface.after([&](Draft& draft) { promote(draft, surface.at("Surface"), "color", "tint"); }),
                 "s.color = tint;");
        VERIFY_CONTAINS(surface.file->text(),
                        "(0, 2)\nuniform vec3 tint = vec3(1.0, 0.5, 0.0); // @color Base color\n\n");
    }

    void aNewParameterLeavesAFunctionItsComment() {
        test::NodeCase file("#pragma effect 1\nconst float effectGain = 1.0;\n// Paints.\n#pragma surface paint\n"
                            "void paint(Fragment f, inout Surface s) {}\n");
        QCOMPARE(file.edit([](Draft& draft) { addUniform(draft, "float gain = 1.0", {}); }), "");
        VERIFY_CONTAINS(file.file->text(), "uniform float gain = 1.0;\n\n// Paints.\n#pragma");
    }

    void nodesBecomeAFunction() {
        Surface surface("float a = f.uv.x;|float wave = sin(a * gain);|s.alpha = wave * wave + 0.1;");
        const Handles chosen{surface.at("sin"), surface.at("*"),
                             surface.graph.nodes[surface.graph.output() - 2].anchor};
        QCOMPARE(surface.after([&](Draft& draft) { collapse(draft, chosen, "ripple"); }),
                 "float a = f.uv.x;|float product = ripple(a);|s.alpha = product + 0.1;");
        VERIFY_CONTAINS(
            surface.file->text(),
            "\nfloat ripple(float a) {\n    float wave = sin(a * gain);\n    return wave * wave;\n}\n\n#pragma");
    }

    void nodesTravelAsGlsl() {
        Surface from("float a = f.uv.x;|s.alpha = sin(a * gain);");
        QString code;
        from.edit([&](Draft& draft) { code = copyNodes(draft, {from.at("*")}, false); });
        QCOMPARE(code, "uniform float gain = 1.0; // @range(0, 2)\nfloat product = 0.0 * gain;\n");
        Surface to("float product = 2.0;");
        QCOMPARE(to.after([&](Draft& draft) {
            paste(draft, code + "float cloud = cloudNoise(f.world * product);", {7, 8});
        }),
                 "float product = 2.0;|float product2 = 0.0 * gain;|float cloud = cloudNoise(f.world * product2); // "
                 "@node(7, 8)");
        VERIFY_CONTAINS(to.after([&](Draft& draft) { paste(draft, "Dear Sir,", {}); }), "Only statements");
    }

    void aFunctionOnOneLineIsSpreadOut() {
        test::NodeCase file(
            "#pragma effect 1\n#pragma pass paint\nvec4 paint(Fragment f) { return f.color * 2.0; } // bright\n");
        QCOMPARE(file.edit([&](Draft& draft) {
            setValue(draft, file.graph.nodes.back().anchor, "result", {1, 0, 0, 1});
        }),
                 "");
        QCOMPARE(file.file->text().section('\n', 2), "vec4 paint(Fragment f) {\n    vec4 product = f.color * 2.0;\n"
                                                     "    return vec4(1.0, 0.0, 0.0, 1.0);\n} // bright\n");
    }

    void layoutFlowsToTheRightWithoutOverlap() {
        const Surface surface(
            "float a = sin(gain) + cos(gain);|float b = a * a;|float unused = a - 1.0;|s.alpha = a;|s.ior = b * gain;");
        std::vector<NodeBox> boxes;
        for (const GraphNode& node : surface.graph.nodes)
            boxes.push_back(
                {{100, 50.0 + 10.0 * double(boxes.size())}, 0, 10, std::vector<double>(node.inputs.size(), 20)});
        layOut(surface.graph, boxes);
        const auto rectOf = [&](int node) { return QRectF(boxes[node].place.value_or(QPointF()), boxes[node].size); };
        for (int node = 0; node < int(boxes.size()); ++node) {
            for (const Port& port : surface.graph.nodes[node].inputs)
                QVERIFY(!port.source.isSet() || rectOf(port.source.node).right() < rectOf(node).left());
            for (int other = 0; other < node; ++other)
                QVERIFY(!rectOf(node).intersects(rectOf(other)));
        }
    }
};

LIMN_TEST(NodeEditTest)
#include "NodeEditTest.moc"
