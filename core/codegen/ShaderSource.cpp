#include "core/codegen/ShaderSource.h"

#include "core/base/Library.h"
#include "core/codegen/RecipeCode.h"
#include "core/effect/LayerName.h"
#include "core/effect/SurfaceMembers.h"
#include "core/graph/Tiles.h"
#include "core/shader/glsl/Printer.h"

#include <bit>

namespace limn {
namespace {

/// One stage's text: macros, then files of shaders/engine with the layers' code among them.
class StageText {
public:
    StageText(const char* stage, const Recipe& recipe, const ShaderTuning& tuning) : m_recipe(recipe) {
        const Features features = recipe.features;
        for (const QString& macro : features.macros())
            define(macro);
        define(QString("LIMN_") + stage);
        if (tuning.sampleShading && features.testFlag(SamplingFeature::EachSample) &&
            !features.testFlag(SamplingFeature::WritesGrid))
            define("LIMN_SAMPLE_SHADING");
        if (tuning.carry)
            define("LIMN_CARRY_LIGHT");
        if (tuning.carry && features.testFlag(ScreenFeature::Screen))
            define("LIMN_CARRY_VIEW");
        if (std::ranges::any_of(recipe.layers, [](const Layer& layer) { return !layer.values.textures.empty(); }))
            define("LIMN_TEXTURED");
        defineNumbers(tuning);
        add({"constants.glsl", "types.glsl", "values.glsl", "frame.glsl"});
    }

    StageText& define(const QString& macro, qint64 value = 1) {
        m_text += "#define " + macro + ' ' + QString::number(value) + '\n';
        return *this;
    }

    StageText& add(const QStringList& engineFiles) {
        for (const QString& name : engineFiles)
            addText(builtInText(enginePath(name)));
        return *this;
    }

    StageText& addCode(const shader::Program& code) { return addText(shader::glsl::print(code, {.marksLines = true})); }

    /// For shaders/engine/whole.glsl and those that follow it.
    StageText& defineWholeProgramMacros() {
        const Layer& layer = m_recipe.layers[0];
        define("LIMN_WHOLE");
        if (layer.role == Layer::Role::Shape)
            define("LIMN_SHAPE");
        if (m_recipe.layers.size() > 1)
            define("LIMN_UNDER_LAYERS");
        return layer.pass().eachLamp ? define("LIMN_EACH_LAMP") : *this;
    }

    StageText& addWholeProgram(const QString& code) { return add({"whole.glsl"}).addText(code); }

    QByteArray bytes() const { return m_text.toUtf8(); }

private:
    /// Its lines are numbered as those of no user's file.
    StageText& addText(const QString& text) {
        m_text += "#line " + QString::number((limits::shaderFiles + 1) * linesPerFile + 1) + '\n' + text + '\n';
        return *this;
    }

    void defineNumbers(const ShaderTuning& tuning) {
        define("LIMN_TILE_SIDE", tile::side);
        define("LIMN_TILE_SHIFT", std::countr_zero(unsigned(tile::side)));
        define("LIMN_COARSE_STEP", tile::coarseStep);
        define("LIMN_TILE_LINE", tile::line);
        define("LIMN_TILE_NEAR", tile::near);
        define("LIMN_TILE_RIM", tile::rim);
        define("LIMN_TILE_EDGE", tile::edge);
        define("LIMN_MOST_LAMPS", tuning.lamps);
        define("LIMN_OCCLUSION_PIXELS", limits::occlusionPixels);
    }

    const Recipe& m_recipe;
    QString m_text = "#version 330 core\n";
};

/// `whole` is the vertex stage of the first layer's whole program, or empty.
QByteArray vertex(const Recipe& recipe, const ShaderTuning& tuning, const QString& whole = {}) {
    StageText text("VERTEX", recipe, {.carry = tuning.carry, .lamps = tuning.lamps});
    const bool onScreen = recipe.features.testFlag(ScreenFeature::Screen);
    text.addCode(vertexCodeOf(recipe, tuning.carry));
    if (whole.isEmpty() || (onScreen && recipe.layers.size() > 1))
        return text.add({onScreen ? "screen.vert" : "mesh.vert"}).bytes();
    text.defineWholeProgramMacros().add({"shadows.glsl", "lighting.glsl"});
    if (!onScreen)
        text.add({"mesh.vert"});
    return text.addWholeProgram(whole).bytes();
}

bool takesDerivatives(const shader::Program& code) {
    bool found = false;
    for (const shader::Statement& item : code.items)
        shader::forEachExpression(item,
                                  [&](const shader::Expression& each) { found = found || shader::isDerivative(each); });
    return found;
}

QByteArray engineFragment(const Recipe& recipe, const ShaderTuning& tuning) {
    StageText text("FRAGMENT", recipe, tuning);
    text.add({"buffers.glsl"});
    if (recipe.engineFile.startsWith("field/"))
        text.add({"field/seeds.glsl"});
    if (recipe.engineFile.startsWith("occlusion/"))
        text.add({"occlusion/solids.glsl"});
    return text.add({recipe.engineFile}).bytes();
}

/// `whole` is the fragment stage of the first layer's whole program, or empty.
QByteArray fragment(const Recipe& recipe, const ShaderTuning& tuning, const QString& whole = {}) {
    StageText text("FRAGMENT", recipe, tuning);
    if (recipe.isProbe())
        text.add({"probe/notes.glsl"});
    if (readsSurfaceValues(recipe))
        text.define("LIMN_SURFACE_MEMBERS", qint64(surfaceMembers().size()));
    text.add({"buffers.glsl", "reading.glsl", "shadows.glsl", "lighting.glsl", "outputs.glsl"});
    if (recipe.wholeProgram())
        text.defineWholeProgramMacros();
    const bool isAlone = recipe.wholeProgram() && recipe.layers.size() == 1;
    const bool cutsWhole = !whole.isEmpty() && recipe.layers[0].pass().needs.testFlag(Need::Discard);
    if (isAlone || cutsWhole)
        text.addWholeProgram(whole);
    if (!isAlone) {
        const shader::Program code = fragmentCodeOf(recipe, tuning.carry, cutsWhole);
        if (takesDerivatives(code))
            text.define("LIMN_TAKES_DERIVATIVES");
        text.add({"blending.glsl"}).addCode(code).add({"main.frag"});
    }
    return text.add({recipe.isProbe() ? "probe/main.frag" : "entry.frag"}).bytes();
}

ShaderSource wholeShader(const Recipe& recipe, const ShaderTuning& tuning) {
    WholeProgram::Stages stages = recipe.wholeProgram()->stages(recipe.layers[0].variant);
    if (recipe.layers.size() > 1 && !stages.geometry.isEmpty()) // what that stage emits is not the layers' mesh
        stages = {};
    ShaderSource source{vertex(recipe, tuning, stages.vertex), fragment(recipe, tuning, stages.fragment)};
    if (!stages.geometry.isEmpty())
        source.geometry = StageText("GEOMETRY", recipe, {.lamps = tuning.lamps})
                              .defineWholeProgramMacros()
                              .add({"shadows.glsl", "lighting.glsl"})
                              .addWholeProgram(stages.geometry)
                              .bytes();
    return source;
}

} // namespace

ShaderSource composeShader(const Recipe& recipe, const ShaderTuning& tuning) {
    if (recipe.wholeProgram())
        return wholeShader(recipe, {.sampleShading = tuning.sampleShading, .lamps = tuning.lamps});
    return {vertex(recipe, tuning),
            recipe.engineFile.isEmpty() ? fragment(recipe, tuning) : engineFragment(recipe, tuning)};
}

Recipe recipeFor(const std::shared_ptr<const Effect>& effect, int pass) {
    return {{{.effect = effect, .passIndex = pass, .variant = effect->variantFor(effect->defaults())}},
            Features().setFlag(ScreenFeature::Screen, effect->passes[pass].drawsScreen())};
}

std::string layerName(size_t layer, const QString& name) {
    return (prefixOf(layer) + name).toStdString();
}

} // namespace limn
