#include "core/export/hosted/CrossCompiler.h"

#include "core/effect/LayerName.h"

#include <QJsonObject>

namespace limn {
namespace {

/// A name in the composed source: one of a layer's own, or with -1 one of the engine's.
struct Owned {
    int layer = -1;
    QString key;
};

/// Translates both stages, and makes them agree on their locations and bindings.
class CrossCompiler {
public:
    CrossCompiler(HostLanguage language, const QStringList& layers) : m_language(language), m_layers(layers) {}

    HostedProgram run(const SpirvStages& stages) {
        m_program.vertex = glsl(stages[0], SPVC_RESOURCE_TYPE_STAGE_OUTPUT);
        m_program.fragment = glsl(stages[1], SPVC_RESOURCE_TYPE_STAGE_INPUT);
        if (m_language == HostLanguage::Vulkan) // its depths run from 0, where OpenGL's run from -w
            m_program.vertex.replace("void main()", "void limnMain()") +=
                "void main()\n{\n    limnMain();\n    gl_Position.z = 0.5 * (gl_Position.z + gl_Position.w);\n}\n";
        for (const auto& entry : m_uniforms)
            m_program.uniforms << entry.second;
        return m_program;
    }

private:
    Owned ownerOf(const QString& name) const {
        for (int layer = 0; layer < m_layers.size(); ++layer)
            if (name.startsWith(prefixOf(layer)))
                return {layer, name.mid(prefixOf(layer).size())};
        return {-1, name};
    }

    /// Two underscores in a row are reserved.
    QByteArray renamed(const QString& name) const {
        const auto [layer, key] = ownerOf(name.section('(', 0, 0));
        return (layer < 0 ? key : m_layers[layer] + (key.startsWith('_') ? "" : "_") + key).toUtf8();
    }

    void start(const std::vector<unsigned>& words) {
        const bool isWeb = m_language == HostLanguage::WebGl;
        m_cross = std::make_unique<SpirvCross>(
            words, SPVC_BACKEND_GLSL,
            SpirvCross::Options{{SPVC_COMPILER_OPTION_GLSL_VERSION, isWeb ? 300 : 450},
                                {SPVC_COMPILER_OPTION_GLSL_ES, isWeb},
                                {SPVC_COMPILER_OPTION_GLSL_VULKAN_SEMANTICS, !isWeb},
                                {SPVC_COMPILER_OPTION_GLSL_ES_DEFAULT_FLOAT_PRECISION_HIGHP, true},
                                {SPVC_COMPILER_OPTION_GLSL_ES_DEFAULT_INT_PRECISION_HIGHP, true},
                                {SPVC_COMPILER_OPTION_GLSL_SUPPORT_NONZERO_BASE_INSTANCE, false}});
        m_cross->keepOnlyActive();
        m_cross->avoidNames(QRegularExpression("^_?webgl_"));
        m_compiler = m_cross->compiler();
    }

    QString glsl(const std::vector<unsigned>& words, spvc_resource_type varyings) {
        start(words);
        for (const spvc_reflected_resource& output : m_cross->resources(SPVC_RESOURCE_TYPE_STAGE_OUTPUT))
            spvc_compiler_set_decoration(m_compiler, output.id, SpvDecorationLocation, 0);
        for (const spvc_reflected_resource& varying : m_cross->resources(varyings))
            locate(varying);
        for (const spvc_reflected_resource& block : m_cross->resources(SPVC_RESOURCE_TYPE_UNIFORM_BUFFER))
            addBlock(block);
        for (const spvc_reflected_resource& sampler : m_cross->resources(SPVC_RESOURCE_TYPE_SAMPLED_IMAGE))
            addSampler(sampler);
        m_program.pushes = m_program.pushes || !m_cross->resources(SPVC_RESOURCE_TYPE_PUSH_CONSTANT).empty();
        for (SpvId id = 1; id < m_cross->idBound(); ++id)
            if (const QString name = spvc_compiler_get_name(m_compiler, id); ownerOf(name).layer >= 0)
                spvc_compiler_set_name(m_compiler, id, renamed(name).constData());
        return m_cross->source();
    }

    static unsigned rowsOf(spvc_type type) {
        return spvc_type_get_columns(type) *
               (spvc_type_get_num_array_dimensions(type) > 0 ? spvc_type_get_array_dimension(type, 0) : 1);
    }

    void locate(const spvc_reflected_resource& varying) {
        const auto [entry, isNew] = m_locations.try_emplace(varying.name, m_nextLocation);
        if (isNew)
            m_nextLocation += rowsOf(spvc_compiler_get_type_handle(m_compiler, varying.type_id));
        spvc_compiler_set_decoration(m_compiler, varying.id, SpvDecorationLocation, entry->second);
    }

    void bind(SpvId id, unsigned binding) {
        spvc_compiler_set_decoration(m_compiler, id, SpvDecorationDescriptorSet, 0);
        spvc_compiler_set_decoration(m_compiler, id, SpvDecorationBinding, binding);
    }

    void addSampler(const spvc_reflected_resource& sampler) {
        const auto [layer, key] = ownerOf(sampler.name);
        const spvc_type type = spvc_compiler_get_type_handle(m_compiler, sampler.type_id);
        const spvc_type texel = spvc_compiler_get_type_handle(m_compiler, spvc_type_get_image_sampled_type(type));
        const char* kind = spvc_type_get_image_is_depth(type)                    ? "shadow"
                           : spvc_type_get_basetype(texel) == SPVC_BASETYPE_FP32 ? "float"
                                                                                 : "whole";
        const QJsonObject entry{
            {"name", QString(renamed(sampler.name))}, {"layer", layer}, {"key", key}, {"kind", kind}};
        QJsonArray& samplers = m_program.samplers;
        if (!samplers.contains(entry))
            samplers << entry;
        bind(sampler.id, 1 + unsigned(std::find(samplers.cbegin(), samplers.cend(), entry) - samplers.cbegin()));
    }

    /// Returns its offset.
    unsigned addMember(spvc_type_id holder, unsigned index, unsigned start) {
        const spvc_type members = spvc_compiler_get_type_handle(m_compiler, holder);
        const spvc_type type = spvc_compiler_get_type_handle(m_compiler, spvc_type_get_member_type(members, index));
        unsigned offset = 0;
        m_cross->check(spvc_compiler_type_struct_member_offset(m_compiler, members, index, &offset));
        const auto [layer, key] = ownerOf(spvc_compiler_get_member_name(m_compiler, holder, index));
        const int width = int(spvc_type_get_vector_size(type));
        if (spvc_type_get_basetype(type) != SPVC_BASETYPE_STRUCT)
            m_uniforms[start + offset] = {{"layer", layer},
                                          {"key", key},
                                          {"offset", int(start + offset)},
                                          {"whole", spvc_type_get_basetype(type) != SPVC_BASETYPE_FP32},
                                          {"width", width},
                                          {"count", width * int(rowsOf(type))}};
        return offset;
    }

    void addBlock(const spvc_reflected_resource& block) {
        const spvc_type members = spvc_compiler_get_type_handle(m_compiler, block.base_type_id);
        const auto nameOf = [&](unsigned index) {
            return QString(spvc_compiler_get_member_name(m_compiler, block.base_type_id, index));
        };
        size_t bytes = 0;
        m_cross->check(spvc_compiler_get_declared_struct_size(m_compiler, members, &bytes));
        m_program.bytes = std::max(m_program.bytes, int(bytes + 15) / 16 * 16);
        const spvc_buffer_range* ranges = nullptr;
        size_t count = 0;
        m_cross->check(spvc_compiler_get_active_buffer_ranges(m_compiler, block.id, &ranges, &count));
        for (const spvc_buffer_range& range : std::span(ranges, count)) {
            const unsigned start = addMember(block.base_type_id, range.index, 0);
            if (nameOf(range.index) != "limnFrame")
                continue;
            const spvc_type_id frame = spvc_type_get_member_type(members, range.index);
            const unsigned values = spvc_type_get_num_member_types(spvc_compiler_get_type_handle(m_compiler, frame));
            for (unsigned index = 0; index < values; ++index)
                addMember(frame, index, start);
        }
        for (unsigned index = 0; index < spvc_type_get_num_member_types(members); ++index)
            spvc_compiler_set_member_name(m_compiler, block.base_type_id, index, renamed(nameOf(index)).constData());
        spvc_compiler_set_name(m_compiler, block.id, "limn");
        bind(block.id, 0);
    }

    HostLanguage m_language;
    const QStringList& m_layers;
    HostedProgram m_program;
    std::map<unsigned, QJsonObject> m_uniforms; ///< By their offsets.
    std::map<std::string, unsigned> m_locations;
    unsigned m_nextLocation = 0;
    std::unique_ptr<SpirvCross> m_cross; ///< Of the stage in hand.
    spvc_compiler m_compiler = nullptr;
};

} // namespace

HostedProgram crossCompiled(const SpirvStages& stages, HostLanguage language, const QStringList& layers) {
    return CrossCompiler(language, layers).run(stages);
}

} // namespace limn
