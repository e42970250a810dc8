#include "core/dialects/limn/CodeReading.h"

#include "core/base/Library.h"
#include "core/dialects/limn/FunctionLibrary.h"
#include "core/effect/Engine.h"
#include "core/shader/Soundness.h"
#include "core/shader/glsl/Glsl.h"

namespace limn {
namespace {

using namespace shader;

QStringList namesIn(const FileSyntax& file) {
    QStringList names;
    for (const Node& item : file.code.root.children) {
        names << file.code.tokenOf(item.kind == Node::Kind::Declaration ? item.children[0] : item).text;
        for (const Node& declarator : item.all(Node::Kind::Declarator))
            names << file.code.tokenOf(declarator).text;
    }
    for (const std::vector<Token>& directive : file.directives)
        if (directive.size() > 2 && directive[1].is("define"))
            names << directive[2].text;
    return names;
}

QString whereToFind(const QString& name) {
    const QString include = builtInIncludeWith(name);
    return include.isEmpty() ? QString() : ' ' + tr("Add #include \"%1\" above it.").arg(include);
}

Program read(const EffectSource& source, const Preprocessor& stage, Faults& faults, Index* index) {
    const bool isEngines = source.files()[0].startsWith(enginePath({}));
    auto buffers = std::make_shared<Scope>(isEngines ? engine::allNames() : engine::publicNames());
    for (const Tokens pragma : source.pragmas())
        if (pragma.size() > 3 && pragma[2].is("buffer"))
            buffers->add(std::make_shared<const Variable>(Variable{pragma[3].text, Type::opaque("sampler2D"),
                                                                   Variable::Storage::Uniform, true, true, Origin::Host,
                                                                   pragma[3].place()}));
    Program program =
        glsl::readProgram(stage.output, {buffers, &source.comments(), Origin::Own, index, whereToFind}, faults);
    program.items.insert(program.items.begin(), engine::surfaceTypes().items.begin(),
                         engine::surfaceTypes().items.end());
    return program;
}

void checkVaryings(const Program& program, Faults& faults) {
    constexpr int mostNumbers = 24; // with the engine's own, within the inputs that every driver gives a fragment
    double numbers = 0;
    for (const Statement& item : program.items) {
        if (!item.variable || !isVarying(*item.variable))
            continue;
        const Type& type = item.variable->type;
        numbers += type.numbers();
        if (!type.isNumeric() || type.isMatrix() || !item.expressions.empty())
            faults.add(item.place.line, tr("a varying is a number or a vector, and takes no initializer"));
        else if (numbers > mostNumbers)
            faults.add(item.place.line, tr("the varyings hold more than the limit of %1 numbers").arg(mostNumbers));
    }
}

void checkSoundness(const Program& program, Faults& faults) {
    for (const Statement& item : program.items) {
        forEachExpression(item, [&](const Expression& each) { checkTextureQuestions(each, faults); });
        bool returns = !item.function || item.statements.empty() || item.function->returned == types::none;
        forEachStatement(item,
                         [&](const Statement& each) { returns = returns || each.kind == Statement::Kind::Return; });
        if (!returns)
            faults.add(item.place.line,
                       tr("'%1' must return a %2").arg(item.function->name, item.function->returned.name()));
    }
    checkVaryings(program, faults);
    if (faults.empty())
        checkCalls(program, faults);
}

/// Functions that no vertex function reaches need not make sense in this stage.
Program readVertexCode(const EffectSource& source, const Preprocessor& stage, const std::vector<Pass>& passes,
                       Faults& faults) {
    Faults all;
    const Program whole = read(source, stage, all, nullptr);
    std::vector<Symbol> roots;
    for (const Pass& pass : passes)
        if (const FunctionRef function = ownFunction(whole, vertexSignature(pass.vertexFunction)))
            roots.emplace_back(function);
    const Uses reached = reachedFrom(whole, roots);
    for (const Fault& fault : all.items()) {
        const auto holdsIt = [&](const Statement& item) {
            return item.function && !item.statements.empty() && !reached.has(item.function) &&
                   item.place.line <= fault.line && fault.line <= item.statements[0].lastLine;
        };
        if (std::ranges::none_of(whole.items, holdsIt))
            faults.add(fault.line, fault.text);
    }
    Program kept = keepReached(whole, roots);
    if (faults.empty())
        checkSoundness(kept, faults);
    return kept;
}

} // namespace

QString builtInIncludeWith(const QString& name) {
    static const QHash<QString, QString> includes = [] {
        QHash<QString, QString> found;
        for (const QString& include : builtInIncludes())
            for (const QString& each : namesIn(parseFile(builtInText(":/shaders/include/" + include), glsl::grammar())))
                if (!Type::named(each) && !engine::publicNames()->find(each))
                    found[each] = include;
        return found;
    }();
    return includes.value(name);
}

void checkTextureQuestions(const Expression& expression, Faults& faults) {
    const FunctionRef& function = expression.function;
    if (!function || function->origin != Origin::Host || (function->name != "hasTexture" && function->name != "mapUv"))
        return;
    const VariableRef& map = expression.operands[0].variable;
    if (!map || !map->isGlobal || map->origin != Origin::Own)
        faults.add(expression.place.line, tr("%1 needs a texture parameter's own name").arg(function->name));
}

Program readFragmentCode(const EffectSource& source, Faults& faults, Index* index) {
    return read(source, source.forFragments(), faults, index);
}

std::optional<StagePrograms> readCode(const EffectSource& source, const std::vector<Pass>& passes,
                                      Diagnostics& diagnostics) {
    Faults faults;
    StagePrograms programs{readFragmentCode(source, faults)};
    if (faults.empty())
        checkSoundness(programs.fragment, faults);
    if (const auto& stage = source.forVertices(); stage && faults.empty())
        programs.vertex = readVertexCode(source, *stage, passes, faults);
    source.report(faults, diagnostics);
    return faults.empty() ? std::optional(std::move(programs)) : std::nullopt;
}

} // namespace limn
