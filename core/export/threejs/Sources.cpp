#include "core/export/threejs/Sources.h"

#include "core/effect/Engine.h"
#include "core/export/native/StackData.h"
#include "core/shader/glsl/Glsl.h"

#include <QJsonArray>

namespace limn::threejs {
namespace {

using namespace shader;

QString declare(const VariableRef& variable, const QString& name) {
    const QString flat = variable->qualifiers.contains("flat") ? "flat " : "";
    return flat + (variable->storage == Variable::Storage::Uniform ? "uniform " : "varying ") + variable->type.name() +
           ' ' + name + ";\n";
}

QString templateOf(QString code) {
    return "`\n" +
           code.replace('\\', "\\\\")
               .replace('`', "\\`")
               .replace("${", "\\${")
               .replace("</", "<\\/")
               .replace("<!--", "<\\!--") +
           '`';
}

bool isReserved(const QString& name) {
    return glsl::isReserved(name) || name.startsWith("webgl_") || name.startsWith("_webgl_");
}

} // namespace

QString literalOf(const QByteArray& json) {
    return QString::fromUtf8(json).replace('<', "\\u003c");
}

QString Sources::add(const QString& name, const QString& prefix, const native::Linked& code) {
    Program program = code.program;
    // GLSL ES gives a global only a constant to start with.
    passGlobals(program, code.entries,
                [](const Variable& global) { return global.storage == Variable::Storage::Plain; });
    const auto isBuiltIn = [](const QString& each) { return glsl::builtIns()->find(each) != nullptr; };
    const glsl::Listing listing = glsl::list(
        program,
        {.names = {.isReserved = isReserved, .isBuiltIn = isBuiltIn, .renamesInterface = true, .globalPrefix = prefix},
         .declare = declare,
         .keptFields = code.keptFields()});
    const Uses all = reachedFrom(program, code.entries);
    QJsonArray attributes;
    for (const VariableRef& field : all.fields)
        if (const FunctionRef vertex = code.entry("limnVertex");
            vertex && vertex->parameters[0]->type.structure->field(field->name) == field)
            attributes << field->name;
    QJsonObject members;
    for (const QString& member : code.members)
        members[member] = engine::typeNamed("Surface").structure->field(member)->type.name();
    const bool readsLight = code.reaches("hostSunColor") || code.reaches("hostSunDirection") ||
                            code.reaches("hostSunShadow") || code.reaches("hostLampCount");
    const QJsonObject facts{{"prefix", prefix},         {"uniforms", native::uniformData(code, listing)},
                            {"attributes", attributes}, {"members", members},
                            {"moves", code.moves},      {"discards", code.needs.testFlag(Need::Discard)},
                            {"readsLight", readsLight}, {"readsPicture", code.reaches("hostSceneColor")}};
    QString text = "{\n  ..." + literalOf(compactJson(facts)) + ",\n";
    for (const Symbol& entry : code.entries) {
        const Uses reached = reachedFrom(program, {entry});
        text += (nameOf(entry) == "limnVertex" ? "  vertex: " : "  fragment: ") +
                templateOf(listing.text([&](const Symbol& symbol) { return reached.has(symbol); })) + ",\n";
    }
    text += '}';
    if (const auto same = std::ranges::find(m_entries, text, &std::pair<QString, QString>::second);
        same != m_entries.end())
        return same->first;
    QString key = name;
    for (int number = 2; std::ranges::count(m_entries, key, &std::pair<QString, QString>::first) > 0; ++number)
        key = name + '-' + QString::number(number);
    return m_entries.emplace_back(key, text).first;
}

QString Sources::text() const {
    QString all = "{\n";
    for (const auto& [key, entry] : m_entries)
        all += '[' + literalOf(compactJson(key)) + "]: " + entry + ",\n";
    return all + '}';
}

} // namespace limn::threejs
