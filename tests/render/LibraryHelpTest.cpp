#include "core/base/Files.h"
#include "core/base/Library.h"
#include "core/dialects/limn/FunctionLibrary.h"
#include "core/effect/Engine.h"
#include "core/effect/FunctionHelp.h"
#include "core/effect/Hints.h"
#include "core/effect/SurfaceMembers.h"
#include "tests/render/Studio.h"
#include "tests/support/Suite.h"

#include <QtTest>

using namespace limn;
using namespace limn::test;
using shader::FunctionRef;
using shader::VariableRef;

namespace {

bool isGiven(const VariableRef& parameter) {
    return parameter->type.name() == "Fragment" || parameter->type.name() == "Vertex";
}

/// GLSL's and the engine's, of which overloads that share a comment count once.
std::vector<LibraryFunction> functionsWithoutInclude() {
    std::vector<LibraryFunction> found;
    QStringList names = engine::publicNames()->names();
    names.sort();
    QSet<QString> comments;
    for (const QString& name : names)
        for (const FunctionRef& function : engine::publicNames()->functions(name))
            if (hintIn(function->documentation, "group") && !comments.contains(function->documentation)) {
                comments << function->documentation;
                found.push_back({{}, function});
            }
    return found;
}

std::vector<LibraryFunction> allNodes() {
    std::vector<LibraryFunction> all = libraryFunctions();
    std::ranges::copy(functionsWithoutInclude(), std::back_inserter(all));
    return all;
}

QString callFromDefaults(const shader::Function& function) {
    const FunctionHelp help = helpFrom(function.documentation);
    QStringList arguments;
    for (const VariableRef& parameter : function.parameters) {
        const QString initial = help.arguments.value(parameter->name).initial;
        arguments << (isGiven(parameter) ? parameter->name : initial.isEmpty() ? "image" : initial);
    }
    return function.name + '(' + arguments.join(", ") + ')';
}

QString rowOf(const LibraryFunction& node) {
    const FunctionHelp help = helpFrom(node.function->documentation);
    QStringList arguments;
    for (const VariableRef& parameter : node.function->parameters) {
        const FunctionHelp::Argument argument = help.arguments.value(parameter->name);
        const QString initial = argument.initial.isEmpty() ? QString() : " = " + argument.initial;
        arguments << QString("`%1%2` %3").arg(parameter->name, initial, withoutHints(argument.comment)).trimmed();
    }
    const QString aliases = help.aliases.isEmpty() ? QString() : " Also known as: " + help.aliases.join(", ") + '.';
    const bool isGeneric = node.function->origin == shader::Origin::Language;
    return QString("| `%1` | %2%3 | %4 | %5 |\n")
        .arg(isGeneric ? node.function->name : node.function->signature(), help.description, aliases,
             arguments.join("<br>"), QFileInfo(node.include).baseName());
}

QString tableOf(const shader::Structure& structure) {
    QString text = "\n### `" + structure.name + "`\n\n| Member | Meaning |\n|---|---|\n";
    for (const VariableRef& field : structure.fields)
        text += QString("| `%1 %2` | %3 |\n").arg(field->type.name(), field->name, field->documentation);
    return text;
}

QString reference() {
    QMap<QString, QString> groups;
    QMap<QString, QString> structs;
    for (const LibraryFunction& node : allNodes()) {
        groups[helpFrom(node.function->documentation).group] += rowOf(node);
        if (const auto& structure = node.function->returned.structure; structure && structure->name != "Surface")
            structs[structure->name] = tableOf(*structure);
    }
    QStringList links;
    QString text;
    for (const auto& [group, rows] : groups.asKeyValueRange()) {
        links << QString("[%1](#%2)").arg(group, group.toLower());
        text += "\n## " + group + "\n\n| Function | Gives | Arguments | Include |\n|---|---|---|---|\n" + rows;
    }
    return '\n' + links.join(" · ") + '\n' + text + "\n## Structs\n" + structs.values().join(QString());
}

} // namespace

/// The comments that make functions nodes, and the manual's page that is made from them.
class LibraryHelpTest : public QObject {
    Q_OBJECT

    Studio m_studio;

private slots:
    void everyNodeIsDescribedAndPure() {
        QVERIFY(libraryFunctions().size() > 150 && functionsWithoutInclude().size() > 50);
        for (const auto& [include, function] : allNodes()) {
            const FunctionHelp help = helpFrom(function->documentation);
            const QByteArray name = function->signature().toUtf8();
            QVERIFY2(!help.group.isEmpty() && help.description.endsWith('.'), name);
            for (const VariableRef& parameter : function->parameters) {
                const FunctionHelp::Argument argument = help.arguments.value(parameter->name);
                QVERIFY2(!parameter->isWritten(), name);
                QVERIFY2(isGiven(parameter) || (!withoutHints(argument.comment).isEmpty() &&
                                                argument.initial.isEmpty() == (parameter->type.name() == "sampler2D")),
                         name + ' ' + parameter->name.toUtf8());
            }
        }
    }

    /// Each include alone, and then all at once, which finds names that clash.
    void callsFromTheDefaultsCompile() {
        QMap<QString, std::array<QString, 2>> calls; // for fragments, and for vertices
        for (const auto& [include, function] : allNodes()) {
            const bool takesVertex = function->signature().contains("(Vertex ");
            calls[include.isEmpty() ? QString() : "#include \"" + include + "\"\n"][int(takesVertex)] +=
                callFromDefaults(*function) + ";\n";
        }
        const QString all = calls.keys().join(QString());
        calls[all] = {};
        for (const auto& [includes, bodies] : calls.asKeyValueRange()) {
            const QString text = includes + "uniform sampler2D image;\n#pragma surface paint vertex(move)\n" +
                                 "void paint(Fragment f, inout Surface s) {\n" + bodies[0] + "}\n" +
                                 "void move(inout Vertex v) {\n" + bodies[1] + "}\n";
            const ParsedEffect& parsed = m_studio.assets.effect(m_studio.writeEffect(text.toUtf8()));
            QCOMPARE(parsed.diagnostics.toString(), QString());
            QCOMPARE(m_studio.renderer().check(parsed.effect).toString(), QString());
            QVERIFY2(parsed.effect->parameters.size() == 1 || includes.contains("model.glsl"), qPrintable(includes));
        }
    }

    void mixingCoversEveryMember() {
        const QString text = builtInText(":/shaders/include/limn/layers.glsl").section("Surface mixSurfaces", 1);
        for (const VariableRef& member : surfaceMembers())
            QVERIFY2(text.contains(QRegularExpression(QString(R"(s\.%1 = .*a\.%1\b.*b\.%1\b)").arg(member->name))),
                     qPrintable(member->name));
    }

    void theManualFollowsTheComments() {
        const QString path = LIMN_SOURCE_DIR "/docs/functions.md";
        const QString mark = "<!-- The rest is generated. -->\n";
        const QString page = builtInText(path);
        const QString wanted = page.section(mark, 0, 0) + mark + reference();
        if (Diagnostics problems; qEnvironmentVariableIsSet("LIMN_WRITE_DOCS"))
            QVERIFY(writeFile(path, wanted.toUtf8(), problems));
        else
            QVERIFY2(page == wanted, "run this test with LIMN_WRITE_DOCS=1");
    }
};

LIMN_TEST(LibraryHelpTest)
#include "LibraryHelpTest.moc"
