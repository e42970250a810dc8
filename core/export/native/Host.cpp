#include "core/export/native/Host.h"

#include "core/base/Library.h"
#include "core/base/Limits.h"
#include "core/effect/Engine.h"
#include "core/shader/Preprocessor.h"
#include "core/shader/glsl/Glsl.h"

#include <mutex>

namespace limn::native {
namespace {

using namespace shader;

Program read(const QStringList& names, const QStringList& macros, std::shared_ptr<const Scope> outer, Origin origin) {
    constexpr int fileNumber = limits::shaderFiles + 20; // past an effect's files and the engine's
    QString text;
    for (const QString& name : names)
        text += builtInText(":/shaders/" + name + ".glsl");
    const FileSyntax file = parseFile(text, glsl::grammar(), fileNumber);
    Comments comments;
    addComments(file, comments);
    Faults faults;
    Preprocessor preprocessor;
    preprocessor.expansion.expandsMembers = false;
    for (const QString& macro : macros)
        preprocessor.define(macro);
    preprocessor.run(
        file.tokens(), [](Preprocessor&, Tokens, bool) { return false; }, faults);
    Program program = glsl::readProgram(std::move(preprocessor.output), {std::move(outer), &comments, origin}, faults);
    if (!faults.empty())
        qFatal("%s: %s", qPrintable(text.section('\n', faults.items()[0].line % linesPerFile - 1).left(80)),
               qPrintable(faults.items()[0].text));
    for (Statement& item : program.items) // they speak of the files here, and not of a game's shader
        item.comment = item.remark = QString();
    return program;
}

Program readLibrary(const Host& host, ShaderKind kind) {
    const bool isGodot = host.id == godotHost().id;
    const bool isMaterial = kind == ShaderKind::Material;
    QStringList declarations{"hosts/hooks"};
    QStringList files{"engine/frame", "engine/blending", "hosts/common", "hosts/reading", "hosts/" + host.id};
    QStringList macros{"LIMN_" + host.id.toUpper()};
    if (isGodot)
        declarations << "hosts/godot-names";
    if (host.id == threejsHost().id || (isGodot && !isMaterial))
        files << "hosts/view";
    files << (kind == ShaderKind::Screen ? "hosts/screen" : isGodot ? "hosts/godot-mesh" : "hosts/mesh");
    if (isMaterial)
        macros << "LIMN_MATERIAL";
    if (isMaterial || !host.coatsItsObjects)
        macros << "LIMN_GAMES_LIGHT";
    return read(files, macros, read(declarations, {}, engine::allNames(), Origin::Host).scope, Origin::Own);
}

} // namespace

const Host& threejsHost() {
    static const Host host{.name = "three.js",
                           .id = "threejs",
                           .lackedMembers = {"translucency"},
                           .lackedByMaterials = Need::SceneDepth | Need::SceneNormals | Need::Edges,
                           .hasGlass = true};
    return host;
}

const Host& godotHost() {
    static const Host host{.name = "Godot",
                           .id = "godot",
                           .lackedMembers = {"specularColor", "clearcoatNormal", "iridescence", "dispersion"},
                           .shadesOverlaysOnScreen = true,
                           .lightsApart = true,
                           .hasMaxBlend = false,
                           .targetsWholeNodes = true,
                           .drawsAmongSurfaces = true,
                           .redrawsForBuffers = true};
    return host;
}

const Host& unityHost(bool isUniversal) {
    static const Host universal{.name = "URP",
                                .id = "unity",
                                .lackedMembers = {"specularColor", "anisotropy", "clearcoatNormal", "sheenColor",
                                                  "iridescence", "dispersion", "translucency"},
                                .takesOwnLight = false,
                                .coatsItsObjects = false};
    static const Host builtIn{.name = tr("Unity's built-in pipeline"),
                              .id = "unity",
                              .lackedByMaterials = Need::SceneColor | Need::SceneBlur,
                              .lightsSurfaces = false,
                              .takesOwnLight = false,
                              .coatsItsObjects = false,
                              .drawsScreen = false};
    return isUniversal ? universal : builtIn;
}

const Program& libraryOf(const Host& host, ShaderKind kind) {
    static std::mutex mutex;
    static std::map<std::pair<QString, ShaderKind>, Program> libraries;
    const std::scoped_lock lock(mutex);
    const auto [entry, isNew] = libraries.try_emplace({host.id, kind});
    return isNew ? entry->second = readLibrary(host, kind) : entry->second;
}

} // namespace limn::native
