#include "core/effect/EffectCode.h"

#include "core/effect/Engine.h"

namespace limn {
namespace {

using namespace shader;

FunctionRef ownFunction(const Program& program, const QString& name, const Type& returned, const Type& taken) {
    for (const FunctionRef& function : program.scope->functions(name))
        if (function->origin == Origin::Own && function->returned == returned && function->parameters.size() == 1 &&
            function->parameters[0]->type == taken)
            return function;
    return nullptr;
}

} // namespace

FunctionRef fragmentFunction(const Program& program, const QString& name) {
    return ownFunction(program, name, types::vector(4), engine::typeNamed("Fragment"));
}

FunctionRef vertexFunction(const Program& program, const QString& name) {
    FunctionRef found = ownFunction(program, name, types::none, engine::typeNamed("Vertex"));
    return found && found->parameters[0]->storage == Variable::Storage::InOut ? found : nullptr;
}

} // namespace limn
