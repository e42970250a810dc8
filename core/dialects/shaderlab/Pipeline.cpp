#include "core/base/Platform.h"
#include "core/dialects/shaderlab/Dialect.h"
#include "core/dialects/shaderlab/Spirv.h"

#include <QRegularExpression>

namespace limn::unity {
namespace {

// Seconds of processor time, each far more than a sound program needs.
constexpr int secondsToPreprocess = 2;
constexpr int secondsToCompile = 10;
constexpr int mostRepairs = 24;

/// Mends `code` for as long as the compiler's complaint is one that Unity would not have.
Spirv compiledLoosely(QString& code, ProgramStage stage, const QString& entry) {
    for (int repairs = 0;; ++repairs) {
        try {
            return compiled(code, stage, entry);
        } catch (const Failure& failure) {
            const QString mended = repairs < mostRepairs ? repaired(code, failure.line, failure.text) : code;
            if (mended == code)
                throw;
            code = mended;
        }
    }
}

/// The optimiser would split a long array into variables, and a software renderer keeps it on its stack.
void checkArrays(const QString& code) {
    static const QRegularExpression longArray(R"(\[\s*\d{5,}\s*\])");
    if (code.contains(longArray))
        throw Failure{0, tr("an array is longer than the limit of 9999")};
}

QString wholeProgram(const Hlsl& hlsl, Constants constants) {
    allowProcessorTime(secondsToPreprocess);
    QString code = preprocessed(hlsl.text);
    if (code.size() > 4 * limits::shaderBytes)
        throw Failure{0, tr("the macros expand to more than the limit of 4 MiB")};
    checkArrays(code);
    allowProcessorTime(secondsToCompile);
    QString problem;
    if (!hlsl.surface.isEmpty())
        code += QString("\n#line %1\n").arg(firstOwnLine) + surfaceCode(code, hlsl.surface, problem);
    if (!problem.isEmpty())
        throw Failure{0, problem};
    return withGlobalsOfOneType(modernised(code, constants));
}

Translation translated(const Hlsl& hlsl, Constants constants) {
    Translation result;
    try {
        QString code = wholeProgram(hlsl, constants);
        const auto stage = [&](ProgramStage which, const QString& entry) {
            QString glsl =
                entry.isEmpty() ? QString() : toGlsl(compiledLoosely(code, which, entry), which, result.uniforms);
            if (glsl.size() > limits::shaderBytes) // a driver would take minutes
                throw Failure{0, tr("with its functions inlined, the program is longer than the limit of 1 MiB")};
            checkArrays(glsl); // with each length worked out
            return glsl;
        };
        const bool isSurface = !hlsl.surface.isEmpty();
        result.vertex = stage(ProgramStage::Vertex, isSurface ? "limnVertex" : hlsl.vertex);
        result.geometry = stage(ProgramStage::Geometry, hlsl.geometry);
        result.fragment = stage(ProgramStage::Fragment, isSurface ? "limnFragment" : hlsl.fragment);
    } catch (const Failure& failure) {
        result.errorLine = failure.line < firstOwnLine ? failure.line : 0;
        result.error = failure.text.isEmpty() ? tr("this program cannot be translated") : failure.text;
    }
    return result;
}

} // namespace

Translation translateHere(const Hlsl& hlsl) {
    const Translation first = translated(hlsl, Constants::Unfolded);
    const bool needsConstants = first.error.contains("constant") || first.error.contains("default parameter");
    return needsConstants ? translated(hlsl, Constants::Kept) : first;
}

} // namespace limn::unity
