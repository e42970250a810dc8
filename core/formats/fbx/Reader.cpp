#include "core/formats/fbx/Reader.h"

#include "core/formats/fbx/Conversion.h"

namespace limn::fbx {
namespace {

void noteWhatIsLeftOut(const Document& document, Import& import) {
    Model& model = import.model;
    if (!document.all("NodeAttribute", "Camera").empty())
        model.leftOut << tr("cameras");
    if (!document.all("NodeAttribute", "Light").empty())
        model.leftOut << tr("lights");
    const auto has = [&](bool hidden) {
        return std::ranges::any_of(model.nodes,
                                   [&](const ModelNode& node) { return node.mesh >= 0 && node.hidden == hidden; });
    };
    if (has(true))
        model.leftOut << tr("hidden meshes");
    if (has(true) && !has(false))
        import.warn(tr("the file hides all its meshes, so nothing is drawn"));
    model.leftOut.removeDuplicates();
}

void convert(const Document& document, Import& import) {
    Conversion conversion{document, import, document.metersPerUnit()};
    for (const Object* stack : document.all("AnimationStack"))
        if (!conversion.takes.emplace_back(*stack, document.ticksPerSecond()).movesSomething())
            conversion.takes.pop_back();
    convertNodes(conversion);
    if (!import.failed())
        convertMeshes(conversion);
    if (import.failed())
        return;
    convertTakes(conversion);
    noteWhatIsLeftOut(document, import);
}

} // namespace

bool read(const QByteArray& bytes, Import& import) {
    const bool isText = !isBinary(bytes);
    if (isText && !import.path.endsWith(".fbx", Qt::CaseInsensitive) && !bytes.startsWith("; FBX"))
        return false;
    const QByteArray content = isText ? asUtf8(bytes) : bytes;
    try {
        convert(Document(content), import);
    } catch (const Fault& fault) {
        const bool hasLine = isText && fault.at;
        import.fail(fault.text, hasLine ? 1 + int(std::count(content.constData(), fault.at, '\n')) : 0);
    }
    return true;
}

} // namespace limn::fbx
