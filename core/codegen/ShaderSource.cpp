#include "core/codegen/ShaderSource.h"

#include "core/base/Library.h"
#include "core/codegen/LayerSource.h"
#include "core/dialects/common/SourceText.h"
#include "core/graph/Tiles.h"

#include <bit>

namespace limn {
namespace {

/// Numbers the lines that follow as those of no user's file.
QString engineLines() {
    return QString("\n#line %1\n").arg((limits::shaderFiles + 1) * linesPerFile + 1);
}

QString engineFile(const QString& name) {
    return engineLines() + builtInText(enginePath(name));
}

QString tileConstants() {
    return QString("const int limnTile = %1, limnTileShift = %2, limnCoarse = %3;\n"
                   "const uint limnTileLine = %4u, limnTileNear = %5u, limnTileRim = %6u, limnTileEdge = %7u;\n")
        .arg(tile::side)
        .arg(std::countr_zero(unsigned(tile::side)))
        .arg(tile::coarseStep)
        .arg(tile::line)
        .arg(tile::near)
        .arg(tile::rim)
        .arg(tile::edge);
}

QString preamble(const char* stage, const Recipe& recipe, const ShaderTuning& tuning) {
    const Features features = recipe.features;
    QString text = "#version 330 core\n";
    if (tuning.sampleShading && features.testFlag(Feature::EachSample))
        text += "#extension GL_ARB_sample_shading : require\n#define LIMN_SAMPLE_SHADING\n";
    if (tuning.carry)
        text += features.testFlag(Feature::Screen) ? "#define LIMN_CARRY_VIEW\n#define LIMN_CARRY_LIGHT\n"
                                                   : "#define LIMN_CARRY_LIGHT\n";
    if (std::ranges::any_of(recipe.layers, [](const Layer& layer) { return !layer.values.textures.empty(); }))
        text += "#define LIMN_TEXTURED\n";
    for (quint64 bits = features.bits(); bits != 0; bits &= bits - 1)
        text += QString("#define %1\n").arg(macroOf(Feature(std::countr_zero(bits))));
    if (features.testFlag(Feature::Lamps))
        text += QString("const int limnMostLamps = %1, limnMostLampViews = %2;\n")
                    .arg(tuning.lamps)
                    .arg(std::min(6 * tuning.lamps, limits::lampViews));
    text += QString("#define LIMN_") + stage + '\n' + tileConstants();
    if (features.testFlag(Feature::Hosted))
        text += engineFile("hosted/hosted.glsl");
    return text + engineFile("values.glsl") + engineFile("frame.glsl");
}

QString fragmentPreamble(const Recipe& recipe, const ShaderTuning& tuning) {
    return preamble("FRAGMENT", recipe, tuning) + (recipe.isProbe() ? engineFile("probe/notes.glsl") : QString()) +
           engineFile("buffers.glsl") + engineFile("reading.glsl") + engineFile("lighting.glsl") +
           engineFile("outputs.glsl");
}

QString fragmentEnding(const Recipe& recipe) {
    if (!recipe.isProbe())
        return {};
    return (recipe.wholeProgram() ? "\n#define LIMN_WHOLE" : "") + engineFile("probe/main.frag");
}

/// In a game, one program serves whichever coats a surface has.
QString unlessIdle(const Recipe& recipe, size_t layer, const QString& call) {
    const bool mayIdle = recipe.features.testFlag(Feature::Hosted) && recipe.layers[layer].pass().isCoat();
    return mayIdle ? QString("if ((limnIdleLayers & %1) == 0) ").arg(1U << layer) + call : call;
}

QString wholeStage(const Recipe& recipe, QString code) {
    const Layer& layer = recipe.layers[0];
    return QString(layer.role == Layer::Role::Shape ? "\n#define LIMN_SHAPE" : "") +
           (recipe.layers.size() > 1 ? "\n#define LIMN_UNDER_LAYERS" : "") +
           (layer.pass().eachLamp ? "\n#define LIMN_EACH_LAMP" : "") + engineFile("whole.glsl") +
           code.replace(Effect::nameMark, prefixOf(0));
}

/// The engine's vertex stage, for a whole program to call.
QString placing(const QString& moves) {
    return "Vertex limnVertex;\nvoid limnWholeMove(inout Vertex v);\n#define LIMN_MOVE " + moves +
           "limnVertex = v;\n#define main limnPlace\n" + engineFile("mesh.vert") + "#undef main\n";
}

/// `under` is the vertex stage of the first layer's whole program, or empty.
QString vertex(const Recipe& recipe, const ShaderTuning& tuning, const CarriedParameters& carried = {},
               const QString& under = {}) {
    QString text = preamble("VERTEX", recipe, {.carry = tuning.carry, .lamps = tuning.lamps}) + carried.inVertex +
                   "#define LIMN_CARRY_PARAMETERS " + carried.copies + '\n';
    if (recipe.features.testFlag(Feature::Hosted) && recipe.features.testFlag(Feature::FieldTiles))
        return text + engineFile("hosted/tiles.vert");
    if (recipe.features.testFlag(Feature::Screen))
        return text + engineFile("screen.vert");
    QString calls;
    for (size_t index = 0; index < recipe.layers.size(); ++index) {
        const Pass& pass = recipe.layers[index].pass();
        if (pass.vertexFunction.isEmpty() || pass.program)
            continue;
        text += engineLines() + layerSource(recipe, index, pass.vertexCode, carried);
        calls += unlessIdle(recipe, index, prefixOf(index) + pass.vertexFunction + "(v); ");
    }
    if (!under.isEmpty())
        return text + engineFile("lighting.glsl") + placing("limnWholeMove(v); " + calls) + wholeStage(recipe, under);
    return text + "#define LIMN_MOVE " + calls + '\n' + engineFile("mesh.vert");
}

QString fragment(const Recipe& recipe, const ShaderTuning& tuning, const CarriedParameters& carried,
                 const QString& under = {}) {
    using Role = Layer::Role;
    static const std::map<Role, QString> uses{{Role::Shape, "%1; "},
                                              {Role::Base, "limnSurfaceColor = %1; "},
                                              {Role::Paint, "color = limnPaint(%1); "},
                                              {Role::Over, "color = limnOver(color, %1); "},
                                              {Role::Add, "color = limnAdd(color, %1); "},
                                              {Role::Multiply, "color = limnMultiply(color, %1); "},
                                              {Role::Tint, "color = limnTint(color, %1); "},
                                              {Role::Fade, "color.rgb *= 1.0 - limnSane(%1).a; "}};
    QString text = fragmentPreamble(recipe, tuning) + carried.inFragment;
    QString calls;
    if (!under.isEmpty() && recipe.layers[0].pass().needs.testFlag(Need::Discard)) {
        text += wholeStage(recipe, under);
        calls = "limnWholeCut(); ";
    }
    for (size_t index = 0; index < recipe.layers.size(); ++index) {
        const Layer& layer = recipe.layers[index];
        if (layer.pass().program || recipe.features.testFlag(Feature::ProbeShape) ||
            (layer.role == Layer::Role::Shape && !layer.pass().needs.testFlag(Need::Discard)))
            continue;
        text += engineLines() + layerSource(recipe, index, layer.effect->code, carried);
        QString call = prefixOf(index) + layer.pass().function + "(f)";
        if (recipe.isProbe() && recipe.shows(index))
            call = QString("limnReturned(%1, %2)").arg(QString::number(index), call);
        calls += unlessIdle(recipe, index, uses.at(layer.role).arg(call));
        if (layer.role == Role::Base && layer.effect->hasBaseColor)
            calls += uses.at(layer.role).arg(prefixOf(index) + "baseColor(f)");
    }
    if (recipe.features.testFlag(Feature::ProbeShape))
        calls = "limnNoteSurface(f);";
    return text + "#define LIMN_SHADE " + calls + '\n' + engineFile("main.frag") + fragmentEnding(recipe);
}

ShaderSource wholeShader(const Recipe& recipe, const ShaderTuning& tuning) {
    WholeProgram::Stages stages = recipe.wholeProgram()->stages(recipe.layers[0].variant);
    if (recipe.layers.size() > 1) {
        if (!stages.geometry.isEmpty()) // what that stage emits is not the mesh, which the layers need
            stages = {};
        return {vertex(recipe, tuning, {}, stages.vertex).toUtf8(),
                fragment(recipe, tuning, {}, stages.fragment).toUtf8()};
    }
    const auto own = [&](const QString& code) { return wholeStage(recipe, code); };
    const QString lighting = engineFile("lighting.glsl");
    const QString place = recipe.features.testFlag(Feature::Screen) ? QString() : placing({});
    return {(preamble("VERTEX", recipe, {.lamps = tuning.lamps}) + lighting + place + own(stages.vertex)).toUtf8(),
            (fragmentPreamble(recipe, tuning) + own(stages.fragment) + fragmentEnding(recipe)).toUtf8(),
            stages.geometry.isEmpty() ? QByteArray()
                                      : (preamble("GEOMETRY", recipe, {}) + lighting + own(stages.geometry)).toUtf8()};
}

ShaderSource engineShader(const Recipe& recipe, const ShaderTuning& tuning) {
    QString shared;
    if (recipe.engineFile.startsWith("field/"))
        shared = engineFile("field/seeds.glsl");
    if (recipe.engineFile.startsWith("occlusion/"))
        shared = QString("\nconst float limnOcclusionPixels = %1.0;").arg(limits::occlusionPixels) +
                 engineFile("occlusion/solids.glsl");
    return {vertex(recipe, tuning).toUtf8(),
            (preamble("FRAGMENT", recipe, tuning) + engineFile("buffers.glsl") + shared + engineFile(recipe.engineFile))
                .toUtf8()};
}

} // namespace

ShaderSource composeShader(const Recipe& recipe, const ShaderTuning& tuning) {
    if (recipe.wholeProgram())
        return wholeShader(recipe, {.sampleShading = tuning.sampleShading, .lamps = tuning.lamps});
    if (!recipe.engineFile.isEmpty())
        return engineShader(recipe, tuning);
    const CarriedParameters carried = tuning.carry ? CarriedParameters(recipe) : CarriedParameters();
    return {vertex(recipe, tuning, carried).toUtf8(), fragment(recipe, tuning, carried).toUtf8()};
}

Recipe recipeFor(const std::shared_ptr<const Effect>& effect, int pass) {
    return {{{.effect = effect, .passIndex = pass, .variant = effect->variantFor(effect->defaults())}},
            Features().setFlag(Feature::Screen, effect->passes[pass].drawsScreen())};
}

std::string layerName(size_t layer, const QString& name) {
    return (prefixOf(layer) + name).toStdString();
}

} // namespace limn
