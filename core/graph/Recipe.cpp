#include "core/graph/Recipe.h"

namespace limn {

const char* macroOf(Feature feature) {
    // clang-format off
    switch (feature) {
    case Feature::Screen: return "LIMN_SCREEN";
    case Feature::Tiles: return "LIMN_TILES";
    case Feature::FieldTiles: return "LIMN_FIELD_TILES";
    case Feature::SceneEdges: return "LIMN_SCENE_EDGES";
    case Feature::TargetEdges: return "LIMN_TARGET_EDGES";
    case Feature::Skinned: return "LIMN_SKINNED";
    case Feature::Morphed: return "LIMN_MORPHED";
    case Feature::Colors: return "LIMN_COLORS";
    case Feature::Tangents: return "LIMN_TANGENTS";
    case Feature::Ids: return "LIMN_IDS";
    case Feature::Normals: return "LIMN_NORMALS";
    case Feature::Shadows: return "LIMN_SHADOWS";
    case Feature::Panorama: return "LIMN_PANORAMA";
    case Feature::Multisample: return "LIMN_MULTISAMPLE";
    case Feature::Samples8: return "LIMN_SAMPLES_8";
    case Feature::Samples16: return "LIMN_SAMPLES_16";
    case Feature::EachSample: return "LIMN_EACH_SAMPLE";
    case Feature::Separate: return "LIMN_SEPARATE";
    case Feature::Opaque: return "LIMN_OPAQUE";
    case Feature::Others: return "LIMN_OTHERS";
    case Feature::GlassTargets: return "LIMN_GLASS_TARGETS";
    case Feature::Coarse: return "LIMN_COARSE";
    case Feature::ToneMapping: return "LIMN_TONE_MAPPING";
    case Feature::KeepAlpha: return "LIMN_KEEP_ALPHA";
    case Feature::SceneBlur: return "LIMN_SCENE_BLUR";
    case Feature::MadeTangents: return "LIMN_MADE_TANGENTS";
    case Feature::Lamps: return "LIMN_LAMPS";
    case Feature::LampShadows: return "LIMN_LAMP_SHADOWS";
    case Feature::Stipple: return "LIMN_STIPPLE";
    case Feature::GlassShadows: return "LIMN_GLASS_SHADOWS";
    case Feature::Occlusion: return "LIMN_OCCLUSION";
    case Feature::NeutralTones: return "LIMN_NEUTRAL_TONES";
    case Feature::AgxTones: return "LIMN_AGX_TONES";
    case Feature::ProbeShape: return "LIMN_PROBE_SHAPE";
    case Feature::ProbeNotes: return "LIMN_PROBE_NOTES";
    case Feature::ProbeMarks: return "LIMN_PROBE_MARKS";
    case Feature::Hosted: return "LIMN_HOSTED";
    case Feature::TopDown: return "LIMN_TOP_DOWN";
    case Feature::NoColor: return "LIMN_NO_COLOR";
    case Feature::SlopingPixel: return "LIMN_SLOPING_PIXEL";
    }
    // clang-format on
    Q_UNREACHABLE();
}

void Recipe::addFeatures(Features offered) {
    if (!needs().testFlag(Need::Lighting))
        for (const Feature ofLight : {Feature::Shadows, Feature::GlassShadows, Feature::Lamps, Feature::LampShadows,
                                      Feature::Occlusion, Feature::Panorama})
            offered.setFlag(ofLight, false);
    features |= offered;
}

Needs Recipe::needs() const {
    Needs all;
    for (const Layer& layer : layers)
        all |= layer.role <= Layer::Role::Base
                   ? shapeNeeds(layer.pass())
                   : layer.pass().needs | (layer.values.tangents ? Need::Tangents : Needs());
    return all;
}

bool Recipe::movesVertices() const {
    return std::ranges::any_of(layers, [](const Layer& layer) { return !layer.pass().vertexFunction.isEmpty(); });
}

bool Recipe::isProbe() const {
    return features.testFlag(Feature::ProbeShape) || features.testFlag(Feature::ProbeNotes) ||
           features.testFlag(Feature::ProbeMarks);
}

bool Recipe::shows(size_t layer) const {
    return layers[layer].role >= Layer::Role::Paint ||
           (layers[0].role == Layer::Role::Paint && layers[layer].pass().needs.testFlag(Need::Discard));
}

bool Recipe::operator<(const Recipe& other) const {
    if (features != other.features)
        return features < other.features;
    return engineFile == other.engineFile ? layers < other.layers : engineFile < other.engineFile;
}

} // namespace limn
