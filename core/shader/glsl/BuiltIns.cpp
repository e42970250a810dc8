#include "core/base/Library.h"
#include "core/shader/glsl/Glsl.h"
#include "core/shader/glsl/GlslReader.h"

#include <QRegularExpression>

namespace limn::shader::glsl {
namespace {

/// What a generic type of the specification stands for, in each overload of a function in turn.
QStringList instancesOf(const QString& name) {
    static const QHash<QString, QStringList> families{
        {"genType", {"float", "vec2", "vec3", "vec4"}},
        {"genIType", {"int", "ivec2", "ivec3", "ivec4"}},
        {"genUType", {"uint", "uvec2", "uvec3", "uvec4"}},
        {"genBType", {"bool", "bvec2", "bvec3", "bvec4"}},
        {"vec", {"vec2", "vec3", "vec4"}},
        {"ivec", {"ivec2", "ivec3", "ivec4"}},
        {"uvec", {"uvec2", "uvec3", "uvec4"}},
        {"bvec", {"bvec2", "bvec3", "bvec4"}},
        {"square", {"mat2", "mat3", "mat4"}},
        {"mat", {"mat2", "mat2x3", "mat2x4", "mat3x2", "mat3", "mat3x4", "mat4x2", "mat4x3", "mat4"}},
        {"transposed", {"mat2", "mat3x2", "mat4x2", "mat2x3", "mat3", "mat4x3", "mat2x4", "mat3x4", "mat4"}},
        {"column", {"vec2", "vec3", "vec4", "vec2", "vec3", "vec4", "vec2", "vec3", "vec4"}},
        {"row", {"vec2", "vec2", "vec2", "vec3", "vec3", "vec3", "vec4", "vec4", "vec4"}},
        {"projected", {"vec3", "vec4"}}};
    return families.value(name);
}

/// Reads each function once for each of its generic types' instances. Overloads share the first one's comment.
class GenericReader : public GlslReader {
public:
    using GlslReader::GlslReader;

protected:
    std::optional<Type> builtInType(const Node& node) override {
        const QStringList instances = instancesOf(textOf(node));
        m_instances = std::max(m_instances, instances.size());
        return Type::named(instances.value(m_instance, textOf(node)));
    }

    void readFunction(const Node& node, std::vector<Statement>& output) override {
        m_instances = 1;
        for (m_instance = 0; m_instance < m_instances; ++m_instance) {
            Function function = signatureOf(node, output);
            const std::vector<FunctionRef> earlier = m_scope->functions(function.name);
            if (!earlier.empty() && function.documentation.isEmpty())
                function.documentation = earlier.back()->documentation;
            if (std::ranges::none_of(earlier,
                                     [&](const FunctionRef& other) { return other->takesSameTypes(function); }))
                m_scope->add(std::make_shared<const Function>(std::move(function)));
        }
    }

private:
    qsizetype m_instance = 0;
    qsizetype m_instances = 1;
};

std::shared_ptr<const Scope> readBuiltIns() {
    const FileSyntax file = parseFile(builtInText(":/shaders/language/built-ins.glsl"), grammar());
    Comments comments;
    addComments(file, comments);
    Faults faults;
    return GenericReader(file.code, {.comments = &comments, .origin = Origin::Language}, faults).program().scope;
}

} // namespace

const std::shared_ptr<const Scope>& builtIns() {
    static const std::shared_ptr<const Scope> scope = readBuiltIns();
    return scope;
}

bool isReserved(const QString& name) {
    static const QStringList list =
        QString(
            "attribute const uniform varying layout centroid flat smooth noperspective break continue do for while "
            "switch case default if else in out inout true false invariant discard return lowp mediump highp "
            "precision struct common partition active asm class union enum typedef template this packed goto inline "
            "noinline volatile public static extern external interface long short double half fixed unsigned superp "
            "input output filter sizeof cast namespace using row_major patch sample subroutine buffer shared coherent "
            "restrict readonly writeonly resource atomic_uint precise main sampler samplerShadow sampler3DRect "
            "samplerCubeArray samplerCubeArrayShadow defined")
            .split(' ');
    static const QSet<QString> words(list.begin(), list.end());
    static const QRegularExpression families(
        "^([dhf]vec[2-4]|dmat[2-4](x[2-4])?|[iu]?(image|texture)([123]D|Cube|Buffer)(Rect|MS)?(Array)?(Shadow)?)$");
    return words.contains(name) || Type::named(name) || name.contains(families);
}

} // namespace limn::shader::glsl
