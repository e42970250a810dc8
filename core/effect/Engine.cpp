#include "core/effect/Engine.h"

#include "core/base/Library.h"
#include "core/shader/glsl/Glsl.h"

#include <QRegularExpression>

namespace limn::engine {
namespace {

using namespace shader;

struct Hints {
    Needs always, onScreen, onMeshes;
    bool view = false;
    bool reads = false;
};

const QRegularExpression& hintForm() {
    static const QRegularExpression form(R"((?<!\S)@(\w+)(?:\(([^)]*)\))?)");
    return form;
}

Needs needsNamed(const QString& list) {
    static const QHash<QString, Need> names{
        {"SceneColor", Need::SceneColor},       {"SceneDepth", Need::SceneDepth},
        {"SceneNormals", Need::SceneNormals},   {"SceneIds", Need::SceneIds},
        {"SceneBlur", Need::SceneBlur},         {"TargetMask", Need::TargetMask},
        {"TargetDepth", Need::TargetDepth},     {"TargetNormals", Need::TargetNormals},
        {"GlassTargets", Need::GlassTargets},   {"Silhouette", Need::Silhouette},
        {"SmoothNormals", Need::SmoothNormals}, {"Edges", Need::Edges},
        {"Lighting", Need::Lighting},           {"SurfaceColor", Need::SurfaceColor}};
    Needs needs;
    for (const QString& name : list.split(", "))
        needs |= names[name];
    return needs;
}

Hints hintsIn(const QString& documentation) {
    Hints hints;
    for (const QRegularExpressionMatch& match : hintForm().globalMatch(documentation)) {
        const QString name = match.captured(1);
        if (name == "view" || name == "reads")
            (name == "view" ? hints.view : hints.reads) = true;
        else
            (name == "screen" ? hints.onScreen : name == "mesh" ? hints.onMeshes : hints.always) =
                needsNamed(match.captured(2));
    }
    return hints;
}

/// By the addresses of the engine's functions and fields.
const QHash<const void*, Hints>& allHints() {
    static const QHash<const void*, Hints> all = [] {
        QHash<const void*, Hints> found;
        for (const Scope* scope = publicNames().get(); scope != glsl::builtIns().get(); scope = scope->outer().get())
            for (const std::vector<Symbol>& symbols : scope->own())
                for (const Symbol& symbol : symbols)
                    if (const auto* function = std::get_if<FunctionRef>(&symbol))
                        found[function->get()] = hintsIn((*function)->documentation);
                    else if (const auto* structure = std::get_if<StructureRef>(&symbol))
                        for (const VariableRef& field : (*structure)->fields)
                            found[field.get()] = hintsIn(field->documentation);
        return found;
    }();
    return all;
}

std::vector<Hints> hintsOf(const Uses& uses) {
    std::vector<Hints> hints;
    hints.reserve(uses.symbols.size() + uses.fields.size());
    for (const Symbol& symbol : uses.symbols)
        hints.push_back(allHints().value(addressOf(symbol)));
    for (const VariableRef& field : uses.fields)
        hints.push_back(allHints().value(field.get()));
    return hints;
}

std::shared_ptr<const Scope> declaredIn(const QString& name, std::shared_ptr<const Scope> outer) {
    FileSyntax file = parseFile(builtInText(enginePath(name)), glsl::grammar());
    Comments comments;
    addComments(file, comments);
    Faults faults;
    return glsl::readProgram(std::move(file.code.tokens), {std::move(outer), &comments, Origin::Host}, faults).scope;
}

} // namespace

const std::shared_ptr<const Scope>& publicNames() {
    static const auto scope = declaredIn("interface.glsl", declaredIn("types.glsl", glsl::builtIns()));
    return scope;
}

const std::shared_ptr<const Scope>& allNames() {
    static const auto scope = declaredIn("internals.glsl", publicNames());
    return scope;
}

Type typeNamed(const QString& name) {
    return Type::of(publicNames()->find<StructureRef>(name));
}

Needs needsOf(const Uses& uses, bool onScreen) {
    Needs needs = uses.discards ? Need::Discard : Needs();
    for (const Hints& hints : hintsOf(uses))
        needs |= hints.always | (onScreen ? hints.onScreen : hints.onMeshes);
    return needs;
}

bool readsView(const Uses& uses) {
    return std::ranges::any_of(hintsOf(uses), &Hints::view);
}

bool readsAtPixel(const FunctionRef& function) {
    return allHints().value(function.get()).reads;
}

QString withoutHints(QString documentation) {
    return documentation.remove(hintForm()).simplified();
}

} // namespace limn::engine
