#pragma once

#include <QString>

#include <memory>
#include <optional>
#include <vector>

namespace limn::shader {

struct Structure;

/// As in GLSL: a matrix is a list of columns, and a vector is one column.
struct Type {
    enum class Kind : quint8 {
        Error, ///< Of what has had its fault reported. It sets off no other.
        Void,
        Bool,
        Int,
        Uint,
        Float,
        Struct,
        Opaque, ///< A sampler, or whatever else has only a name.
    };

    Kind kind = Kind::Error;
    int rows = 1;
    int columns = 1;
    std::vector<int> lengths;                   ///< Of an array, outermost first. 0 until an initializer tells.
    std::shared_ptr<const Structure> structure; ///< Of a struct. An opaque type has one for its name.

    static Type of(std::shared_ptr<const Structure> structure) {
        return {Kind::Struct, 1, 1, {}, std::move(structure)};
    }
    static Type opaque(const QString& name);
    /// One of GLSL's own, such as `ivec3` or `sampler2D`.
    static std::optional<Type> named(const QString& name);

    bool isError() const { return kind == Kind::Error; }
    bool isArray() const { return !lengths.empty(); }
    bool isStruct() const { return kind == Kind::Struct && !isArray(); }
    /// A scalar, a vector or a matrix.
    bool isPlain() const { return kind >= Kind::Bool && kind <= Kind::Float && !isArray(); }
    bool isNumeric() const { return isPlain() && kind != Kind::Bool; }
    bool isInteger() const { return isPlain() && (kind == Kind::Int || kind == Kind::Uint); }
    bool isScalar() const { return isPlain() && rows == 1 && columns == 1; }
    bool isVector() const { return isPlain() && rows > 1 && columns == 1; }
    bool isMatrix() const { return isPlain() && columns > 1; }

    /// The same shape of another kind.
    Type as(Kind other) const { return {other, rows, columns}; }
    Type arrayOf(int length) const;
    /// What an index gives: an element, a column or a component.
    Type element() const;
    /// How many of those it has.
    int elements() const { return isArray() ? lengths[0] : columns > 1 ? columns : rows; }
    /// All the scalars in it. A double, since nested structs can hold more than any integer counts.
    double numbers() const;
    /// As GLSL spells it, such as `vec3[2]`.
    QString name() const;

    bool operator==(const Type& other) const;
};

namespace types {
inline const Type none{Type::Kind::Void};
inline const Type boolean{Type::Kind::Bool};
inline const Type integer{Type::Kind::Int};
inline const Type unsignedInteger{Type::Kind::Uint};
inline const Type real{Type::Kind::Float};
inline Type vector(int size, Type::Kind kind = Type::Kind::Float) {
    return {kind, size};
}
} // namespace types

} // namespace limn::shader
