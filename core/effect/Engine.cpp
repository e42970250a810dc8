#include "core/effect/Engine.h"

#include "core/base/EnumName.h"
#include "core/base/Library.h"
#include "core/base/Limits.h"
#include "core/effect/Hints.h"
#include "core/shader/glsl/Glsl.h"

namespace limn::engine {
namespace {

using namespace shader;

struct Hints {
    Needs always, onScreen, onMeshes;
    bool view = false;
    bool reads = false;
};

Needs needsNamed(const QString& list) {
    static const QStringList byBit = namesOf(~Needs());
    Needs needs;
    for (const QString& name : list.split(", ", Qt::SkipEmptyParts)) {
        const qsizetype bit = byBit.indexOf(name.left(1).toLower() + name.mid(1));
        if (bit < 0)
            qFatal("the engine has no need '%s'", qPrintable(name));
        needs |= Need(1U << bit);
    }
    return needs;
}

Hints hintsOf(const QString& documentation) {
    const auto needs = [&](const char* hint) { return needsNamed(hintIn(documentation, hint).value_or(QString())); };
    return {needs("needs"), needs("screen"), needs("mesh"), hintIn(documentation, "view").has_value(),
            hintIn(documentation, "reads").has_value()};
}

/// By the addresses of the engine's functions and fields.
const QHash<const void*, Hints>& allHints() {
    static const QHash<const void*, Hints> all = [] {
        QHash<const void*, Hints> found;
        for (const Scope* scope = allNames().get(); scope != glsl::builtIns().get(); scope = scope->outer().get())
            for (const std::vector<Symbol>& symbols : scope->own())
                for (const Symbol& symbol : symbols)
                    if (const auto* function = std::get_if<FunctionRef>(&symbol))
                        found[function->get()] = hintsOf((*function)->documentation);
                    else if (const auto* structure = std::get_if<StructureRef>(&symbol))
                        for (const VariableRef& field : (*structure)->fields)
                            found[field.get()] = hintsOf(field->documentation);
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

/// Each is numbered by its place here, after the files of an effect and the text around them.
const QStringList& files() {
    static const QStringList paths{":/shaders/language/built-ins.glsl", enginePath("types.glsl"),
                                   enginePath("interface.glsl"),        enginePath("surface/types.glsl"),
                                   enginePath("internals.glsl"),        ":/shaders/include/limn/lobes.glsl",
                                   enginePath("surface/lighting.glsl"), enginePath("surface/pass.glsl")};
    return paths;
}

constexpr int firstFile = limits::shaderFiles + 2;

Program read(const QString& path, std::shared_ptr<const Scope> outer, Origin origin) {
    FileSyntax file = parseFile(builtInText(path), glsl::grammar(), firstFile + int(files().indexOf(path)));
    Comments comments;
    addComments(file, comments);
    Faults faults;
    Program program = glsl::readProgram(std::move(file.code.tokens), {std::move(outer), &comments, origin}, faults);
    if (!faults.empty())
        qFatal("%s:%d: %s", qPrintable(path), faults.items()[0].line % linesPerFile,
               qPrintable(faults.items()[0].text));
    return program;
}

std::shared_ptr<const Scope> declaredIn(const QString& name, std::shared_ptr<const Scope> outer) {
    return read(enginePath(name), std::move(outer), Origin::Host).scope;
}

} // namespace

const Program& surfaceTypes() {
    static const Program program =
        read(enginePath("surface/types.glsl"), declaredIn("interface.glsl", declaredIn("types.glsl", glsl::builtIns())),
             Origin::Own);
    return program;
}

const Program& surfaceLighting() {
    static const Program program = [] {
        const Program lobes = read(":/shaders/include/limn/lobes.glsl", allNames(), Origin::Own);
        Program lighting = read(enginePath("surface/lighting.glsl"), lobes.scope, Origin::Own);
        lighting.items.insert(lighting.items.begin(), lobes.items.begin(), lobes.items.end());
        return lighting;
    }();
    return program;
}

const Program& surfacePass() {
    static const Program program = read(enginePath("surface/pass.glsl"), surfaceLighting().scope, Origin::Own);
    return program;
}

const std::shared_ptr<const Scope>& publicNames() {
    return surfaceTypes().scope;
}

const std::shared_ptr<const Scope>& allNames() {
    static const auto scope = declaredIn("internals.glsl", publicNames());
    return scope;
}

QString fileOf(const Symbol& symbol) {
    return std::visit(
        [](const auto& each) {
            return files().value(each->origin == Origin::Language ? 0 : each->place.file - firstFile);
        },
        symbol);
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

} // namespace limn::engine
