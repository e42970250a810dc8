#pragma once

#include <QRegularExpression>
#include <spirv_cross_c.h>

#include <memory>
#include <span>

namespace limn {

struct TranslationFailure {
    QString text;
};

/// One stage on its way from SPIR-V to source. Whatever fails throws a TranslationFailure.
class SpirvCross {
public:
    using Options = std::initializer_list<std::pair<spvc_compiler_option, unsigned>>;

    SpirvCross(std::span<const unsigned> words, spvc_backend language, Options options);

    /// It ends with this object.
    spvc_compiler compiler() const { return m_compiler; }
    /// Above every id. They count from 1.
    SpvId idBound() const { return m_idBound; }
    void check(spvc_result result) const;
    /// Leaves the variables that nothing uses out of the source and the resources.
    void keepOnlyActive();
    /// Puts `own` before each name that matches, those of members too.
    void avoidNames(const QRegularExpression& taken) const;
    std::span<const spvc_reflected_resource> resources(spvc_resource_type type) const;
    QString source() const;

private:
    std::unique_ptr<spvc_context_s, decltype(&spvc_context_destroy)> m_context{nullptr, spvc_context_destroy};
    spvc_compiler m_compiler = nullptr;
    spvc_resources m_resources = nullptr;
    SpvId m_idBound = 0;
};

} // namespace limn
