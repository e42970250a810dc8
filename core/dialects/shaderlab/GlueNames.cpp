#include "core/dialects/shaderlab/GlueNames.h"

#include "core/base/Library.h"
#include "core/effect/Engine.h"
#include "core/shader/Build.h"
#include "core/shader/glsl/Glsl.h"

namespace limn::unity {

using namespace shader;

QString glueText(const QString& name) {
    return builtInText(":/shaders/unity/" + name);
}

const QString& gluePrelude() {
    static const QString text = glueText("values.glsl") + glueText("glue.glsl") + glueText("inputs.glsl");
    return text;
}

const Scope& glueNames() {
    static const std::shared_ptr<const Scope> scope = [] {
        FileSyntax file = parseFile(gluePrelude(), glsl::grammar());
        // Only the declarations count, under every condition. The bodies use what the engine keeps to itself.
        Faults ofBodies;
        return glsl::readProgram(std::move(file.code.tokens), {engine::publicNames(), nullptr, Origin::Host}, ofBodies)
            .scope;
    }();
    return *scope;
}

Expression glueValue(const QString& name) {
    return build::call(glueNames(), name);
}

} // namespace limn::unity
