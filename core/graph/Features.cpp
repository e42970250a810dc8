#include "core/graph/Features.h"

#include <array>
#include <bit>

namespace limn {

Features Features::groupOf(Features one) {
    const int first = std::countr_zero(one.m_bits) / featuresInAGroup * featuresInAGroup;
    return fromBits(((quint64(1) << featuresInAGroup) - 1) << first);
}

QStringList Features::macros() const {
    // In the order of the groups, and of the features in each.
    constexpr std::array<const char*, featuresInAGroup> names[] = {
        {"SCREEN", "TILES", "FIELD_TILES", "SCENE_EDGES", "TARGET_EDGES"},
        {"SKINNED", "MORPHED", "COLORS", "TANGENTS", "MADE_TANGENTS", "CLIPPED"},
        {"IDS", "NORMALS", "OPAQUE", "STIPPLE"},
        {"MULTISAMPLE", "READS_GRID", "WRITES_GRID", "EACH_SAMPLE", "REFINED"},
        {"SHADOWS", "TRANSPARENT_SHADOWS", "LAMPS", "LAMP_SHADOWS", "OCCLUSION", "PANORAMA", "CASCADES",
         "AMBIENT_SHADOWS"},
        {"SEPARATE", "OTHERS", "TRANSPARENT_TARGETS", "COARSE", "SCENE_BLUR"},
        {"TONE_MAPPING", "NEUTRAL_TONES", "AGX_TONES", "KEEP_ALPHA", "DITHER"},
        {"PROBE_SHAPE", "PROBE_NOTES", "PROBE_MARKS"}};
    QStringList list;
    for (quint64 bits = m_bits; bits != 0; bits &= bits - 1) {
        const int bit = std::countr_zero(bits);
        list << QString("LIMN_") + names[bit / featuresInAGroup].at(bit % featuresInAGroup);
    }
    return list;
}

} // namespace limn
