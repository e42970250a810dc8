#include "core/convert/Draft.h"

#include "core/base/Files.h"
#include "core/base/Library.h"
#include "core/convert/Spelling.h"
#include "core/dialects/EffectParser.h"
#include "core/dialects/limn/CodeReading.h"
#include "core/effect/Engine.h"
#include "core/nodes/NodeFile.h"
#include "core/shader/Uses.h"
#include "core/shader/glsl/Glsl.h"

#include <QDir>
#include <QRegularExpression>

namespace limn::convert {
namespace {

using namespace shader;

QString textOf(const Lines& lines) {
    QStringList texts;
    for (const Line& line : lines)
        texts << line.text;
    return texts.join('\n');
}

QStringList instancesOf(const QString& helper) {
    static const std::pair<QRegularExpression, QStringList> generics[] = {
        {wholeWord("T"), {"float", "vec2", "vec3", "vec4"}},
        {wholeWord("Point"), {"Vertex", "Fragment"}},
        {wholeWord("SceneTexture"), {"ScreenTexture", "DepthTexture", "NormalTexture"}}};
    QStringList instances;
    for (const auto& [generic, types] : generics)
        for (const QString& type : helper.contains(generic) ? types : QStringList())
            instances << QString(helper).replace(generic, type);
    return instances.isEmpty() ? QStringList(helper) : instances;
}

TextReader readerOf(const QString& output, const Lines& lines) {
    return [output, text = textOf(lines)](const QString& path, Diagnostics& problems) {
        return path == output ? std::optional(text) : readShaderText(path, problems);
    };
}

} // namespace

Diagnostic Source::says(Diagnostic::Severity severity, const QString& text) const {
    return {severity, file, line, node.isEmpty() ? text : tr("in the node '%1', %2").arg(node.simplified(), text)};
}

void Source::fail(const QString& text) const {
    Diagnostics problems;
    problems.add(says(Diagnostic::Severity::Error, text));
    throw Failure{problems};
}

Draft::Draft(const QString& source, QString output, Diagnostics& diagnostics)
    : m_sources(source), m_output(std::move(output)), m_diagnostics(diagnostics) {}

void Draft::offer(const QStringList& files, const QStringList& includes) {
    m_includes = includes;
    for (const QString& name : files) {
        const FileSyntax file = parseFile(builtInText(":/shaders/convert/" + name), glsl::grammar());
        qsizetype done = 0;
        for (const Node& item : file.code.root.children) {
            const Tokens tokens = file.code.tokensOf(item);
            const QString above = file.text.mid(done, tokens.front().offset - done).section("\n\n", -1);
            const QString text = (above + file.print(item)).trimmed();
            done = tokens.back().end();
            for (const Node& named : item.all(Node::Kind::Declarator))
                m_helperNames << file.code.tokenOf(named).text;
            m_helperNames << (tokens[0].is("struct") ? tokens[1] : file.code.tokenOf(item)).text;
            m_helpers += instancesOf(text);
        }
    }
}

bool Draft::isTaken(const QString& name) const {
    return m_helperNames.contains(name) || glsl::isReserved(name) || engine::publicNames()->find(name) ||
           (!m_includes.isEmpty() && !builtInIncludeWith(name).isEmpty());
}

QString Draft::read(const QString& path, qint64 mostBytes) {
    Diagnostics problems;
    auto text = readText(path, mostBytes, problems);
    if (!text)
        throw Failure{problems};
    m_sources << path;
    return text->replace("\r\n", "\n").replace('\r', '\n');
}

void Draft::warn(const Source& source, const QString& text) {
    m_diagnostics.add(source.says(Diagnostic::Severity::Warning, text));
}

QString Draft::imageHint(const QString& path, const Source& source) {
    static const QRegularExpression unfit(R"([^\w-]+)", QRegularExpression::UseUnicodePropertiesOption);
    const QFileInfo image(path);
    if (fileKind(path) != FileKind::Image || !image.isFile()) {
        warn(source, tr("%1 is missing or is no image, so its texture starts unset").arg(path));
        return {};
    }
    const QString stem = folderOf(m_output) + '/' + QFileInfo(m_output).completeBaseName().replace(unfit, "-") +
                         "-images/" + portableName(image.completeBaseName().replace(unfit, "-"));
    const auto isFree = [&](const QString& copy) {
        return m_images.contains(copy) ? m_images[copy] == path
                                       : !QFileInfo::exists(copy) || haveOneContent(copy, path);
    };
    QString copy = stem + '.' + image.suffix();
    for (int number = 2; !isFree(copy); ++number)
        copy = stem + '-' + QString::number(number) + '.' + image.suffix();
    m_images[copy] = path;
    return hint("image", QDir(folderOf(m_output)).relativeFilePath(copy));
}

Lines Draft::linesWith(const Reach& reach, QList<qsizetype>* helperOfLine) const {
    Lines lines;
    const auto add = [&](const Line& line, qsizetype helper = -1) {
        for (const QString& text : line.text.split('\n')) {
            if (text.trimmed().isEmpty() && lines.back().text.isEmpty())
                continue;
            lines.push_back({text.trimmed().isEmpty() ? QString() : text, line.source});
            if (helperOfLine)
                *helperOfLine << helper;
        }
    };
    add({"#pragma effect 1\n// Converted from " + asComment(QFileInfo(m_sources[0]).fileName()) + ".\n"});
    for (const QString& include : reach.includes)
        add({"#include \"" + include + '"'});
    add({});
    std::ranges::for_each(head, add);
    add({});
    for (qsizetype helper = 0; helper < m_helpers.size(); ++helper)
        if (const QString& text = m_helpers[helper]; reach.helpers.contains(helper))
            add({text.contains('\n') ? '\n' + text + '\n' : text}, helper);
    add({});
    std::ranges::for_each(body, add);
    add({});
    return lines;
}

void Draft::fail(const Diagnostics& problems, const Lines& lines) const {
    Diagnostics traced;
    for (const Diagnostic& problem : problems.items()) {
        const bool isOnLine = problem.file == m_output && problem.line > 0 && problem.line <= int(lines.size());
        const Source source = isOnLine ? lines[problem.line - 1].source : Source();
        traced.add((source.file.isEmpty() ? Source{m_sources[0]} : source).says(problem.severity, problem.text));
    }
    throw Failure{traced};
}

Draft::Reach Draft::reach() const {
    Reach all{.includes = m_includes};
    for (qsizetype helper = 0; helper < m_helpers.size(); ++helper)
        all.helpers << helper;
    QList<qsizetype> helperOfLine;
    const Lines lines = linesWith(all, &helperOfLine);
    const nodes::NodeFile file(m_output, m_output, readerOf(m_output, lines));
    if (file.problems().hasErrors())
        fail(file.problems(), lines);

    Uses uses;
    const auto helperOf = [&](const Statement& item) { return helperOfLine.value(item.place.line - 1, -1); };
    for (const Statement& item : file.program().items)
        if (item.place.line > 0 && item.place.line < linesPerFile && helperOf(item) < 0)
            uses.add(item);
    uses.follow(file.program());

    Reach reached;
    for (const Statement& item : file.program().items) {
        const QString include = file.source().fileOf(item.place.line).section("/include/", 1);
        if (uses.has(declaredBy(item)) && item.place.line < linesPerFile)
            reached.helpers << helperOf(item);
        else if (uses.has(declaredBy(item)) && m_includes.contains(include) && !reached.includes.contains(include))
            reached.includes << include;
    }
    for (const Symbol& symbol : uses.symbols)
        reached.names << nameOf(symbol);
    for (const VariableRef& field : uses.fields)
        reached.names << field->name;
    return reached;
}

QSet<QString> Draft::reachedNames() const {
    return reach().names;
}

bool Draft::write() {
    const Lines lines = linesWith(reach());
    if (const ParsedEffect parsed = parseEffect(m_output, readerOf(m_output, lines)); parsed.diagnostics.hasErrors())
        fail(parsed.diagnostics, lines);
    if (!checkIsNoSource(m_output, m_sources, m_diagnostics))
        return false;
    for (const auto& [copy, image] : m_images.asKeyValueRange()) {
        QDir().mkdir(folderOf(copy));
        if (!QFileInfo::exists(copy) && !copyFile(image, copy, m_diagnostics))
            return false;
    }
    return writeFile(m_output, textOf(lines).toUtf8(), m_diagnostics);
}

} // namespace limn::convert
