#include "core/formats/Importer.h"

#include "core/base/Limits.h"
#include "core/formats/assimp/Preflight.h"
#include "core/formats/assimp/Reader.h"
#include "core/formats/fbx/Reader.h"
#include "core/formats/gltf/Reader.h"

namespace limn {
namespace {

void readModel(Import& import) {
    checkHeader(import);
    auto bytes = import.failed() ? std::nullopt : readFile(import.path, limits::modelBytes, import.diagnostics);
    if (!bytes)
        return;
    import.observer.readFile(bytes->size());
    if (bytes->isEmpty())
        return import.fail(tr("the file is empty"));
    if (!gltf::read(*bytes, import) && !fbx::read(*bytes, import))
        readWithAssimp(std::move(*bytes), import);
    if (import.model.meshes.empty() && !import.failed())
        import.fail(tr("the model has no triangles"));
}

} // namespace

Imported importModel(const QString& path, const ImportObserver& observer) {
    Imported imported;
    Import import(path, observer, imported);
    try {
        readModel(import);
    } catch (const std::bad_alloc&) {
        import.fail(tr("the model needs more memory than there is"));
    }
    if (import.failed())
        imported.model = {};
    return imported;
}

} // namespace limn
