#include "core/shader/Type.h"

#include "core/shader/Symbols.h"

#include <QHash>

namespace limn::shader {
namespace {

using Kind = Type::Kind;

QString plainName(const Type& type) {
    if (type.columns > 1)
        return "mat" + QString::number(type.columns) +
               (type.rows == type.columns ? "" : 'x' + QString::number(type.rows));
    static const QString scalars[] = {"?", "void", "bool", "int", "uint", "float"};
    static const QString vectors[] = {"?", "?", "bvec", "ivec", "uvec", "vec"};
    return type.rows == 1 ? scalars[int(type.kind)] : vectors[int(type.kind)] + QString::number(type.rows);
}

QHash<QString, Type> typesOfGlsl() {
    QHash<QString, Type> all{{"void", {Kind::Void}}};
    for (int rows = 1; rows <= 4; ++rows) {
        for (const Kind kind : {Kind::Bool, Kind::Int, Kind::Uint, Kind::Float})
            all[plainName({kind, rows})] = {kind, rows};
        for (int columns = 2; columns <= 4 && rows > 1; ++columns) {
            const Type matrix{Kind::Float, rows, columns};
            all[plainName(matrix)] = all[QString("mat%1x%2").arg(columns).arg(rows)] = matrix;
        }
    }
    const auto addSampler = [&](const QString& name) { all[name] = Type::opaque(name); };
    for (const char* shape : {"1D", "2D", "3D", "Cube", "2DRect", "1DArray", "2DArray", "Buffer", "2DMS", "2DMSArray"})
        for (const char* sampler : {"sampler", "isampler", "usampler"})
            addSampler(QString(sampler) + shape);
    for (const char* shape : {"1D", "2D", "Cube", "2DRect", "1DArray", "2DArray"})
        addSampler(QString("sampler%1Shadow").arg(shape));
    return all;
}

} // namespace

Type Type::opaque(const QString& name) {
    return {Kind::Opaque, 1, 1, {}, std::make_shared<const Structure>(Structure{name})};
}

std::optional<Type> Type::named(const QString& name) {
    static const QHash<QString, Type> all = typesOfGlsl();
    const auto found = all.find(name);
    return found == all.end() ? std::nullopt : std::optional(*found);
}

Type Type::arrayOf(int length) const {
    Type array = *this;
    array.lengths.insert(array.lengths.begin(), length);
    return array;
}

Type Type::element() const {
    if (!isArray())
        return {kind, columns > 1 ? rows : 1};
    Type inner = *this;
    inner.lengths.erase(inner.lengths.begin());
    return inner;
}

double Type::numbers() const {
    double count = kind == Kind::Struct ? structure->numbers : rows * columns;
    for (const int length : lengths)
        count *= length;
    return count;
}

QString Type::name() const {
    QString text = structure ? structure->name : plainName(*this);
    for (const int length : lengths)
        text += '[' + (length > 0 ? QString::number(length) : QString()) + ']';
    return text;
}

bool Type::operator==(const Type& other) const {
    return kind == other.kind && rows == other.rows && columns == other.columns && lengths == other.lengths &&
           (structure == other.structure || (kind == Kind::Opaque && structure->name == other.structure->name));
}

} // namespace limn::shader
