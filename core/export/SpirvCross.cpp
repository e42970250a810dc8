#include "core/export/SpirvCross.h"

namespace limn {

SpirvCross::SpirvCross(std::span<const unsigned> words, spvc_backend language, Options options) {
    constexpr size_t placeOfBound = 3;
    spvc_context context = nullptr;
    if (spvc_context_create(&context) != SPVC_SUCCESS)
        throw std::bad_alloc();
    m_context.reset(context);
    spvc_parsed_ir parsed = nullptr;
    check(spvc_context_parse_spirv(context, words.data(), words.size(), &parsed));
    m_idBound = words[placeOfBound];
    check(spvc_context_create_compiler(context, language, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &m_compiler));
    spvc_compiler_options settings = nullptr;
    check(spvc_compiler_create_compiler_options(m_compiler, &settings));
    for (const auto& [option, value] : options)
        check(spvc_compiler_options_set_uint(settings, option, value));
    check(spvc_compiler_install_compiler_options(m_compiler, settings));
    check(spvc_compiler_create_shader_resources(m_compiler, &m_resources));
}

void SpirvCross::check(spvc_result result) const {
    if (result != SPVC_SUCCESS)
        throw TranslationFailure{spvc_context_get_last_error_string(m_context.get())};
}

void SpirvCross::keepOnlyActive() {
    spvc_set active = nullptr;
    check(spvc_compiler_get_active_interface_variables(m_compiler, &active));
    check(spvc_compiler_set_enabled_interface_variables(m_compiler, active));
    check(spvc_compiler_create_shader_resources_for_active_variables(m_compiler, &m_resources, active));
}

void SpirvCross::avoidNames(const QRegularExpression& taken) const {
    for (SpvId id = 1; id < m_idBound; ++id) {
        if (const QString name = spvc_compiler_get_name(m_compiler, id); name.contains(taken))
            spvc_compiler_set_name(m_compiler, id, ("own" + name).toUtf8().constData());
        for (unsigned member = 0; *spvc_compiler_get_member_name(m_compiler, id, member) != 0; ++member)
            if (const QString name = spvc_compiler_get_member_name(m_compiler, id, member); name.contains(taken))
                spvc_compiler_set_member_name(m_compiler, id, member, ("own" + name).toUtf8().constData());
    }
}

std::span<const spvc_reflected_resource> SpirvCross::resources(spvc_resource_type type) const {
    const spvc_reflected_resource* first = nullptr;
    size_t count = 0;
    check(spvc_resources_get_resource_list_for_type(m_resources, type, &first, &count));
    return {first, count};
}

QString SpirvCross::source() const {
    const char* text = nullptr;
    check(spvc_compiler_compile(m_compiler, &text));
    return QString::fromUtf8(text);
}

} // namespace limn
