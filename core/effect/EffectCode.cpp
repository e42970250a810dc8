#include "core/effect/EffectCode.h"

#include "core/effect/Engine.h"
#include "core/shader/Build.h"

namespace limn {

using namespace shader;

bool isVarying(const Variable& variable) {
    return variable.isGlobal && variable.storage == Variable::Storage::InOut;
}

std::vector<VariableRef> varyingsOf(const Program& program) {
    std::vector<VariableRef> found;
    for (const Statement& item : program.items)
        if (item.variable && isVarying(*item.variable))
            found.push_back(item.variable);
    return found;
}

FunctionRef ownFunction(const Program& program, const Function& wanted) {
    const auto fits = [](const VariableRef& given, const VariableRef& needed) {
        return needed->storage != Variable::Storage::InOut || given->storage == Variable::Storage::InOut;
    };
    for (const FunctionRef& function : program.scope->functions(wanted.name))
        if (function->origin == Origin::Own && function->returned == wanted.returned &&
            function->takesSameTypes(wanted) && std::ranges::equal(function->parameters, wanted.parameters, fits))
            return function;
    return nullptr;
}

Function fragmentSignature(const QString& name) {
    return {name, types::vector(4), {build::parameter("f", engine::typeNamed("Fragment"))}};
}

Function vertexSignature(const QString& name) {
    return {name, types::none, {build::parameter("v", engine::typeNamed("Vertex"), Variable::Storage::InOut)}};
}

} // namespace limn
