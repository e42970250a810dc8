#pragma once

#include <QByteArray>
#include <QString>

#include <vector>

// An FBX file is a tree of records, stored as text or in binary. Records refer to the file's bytes.

namespace limn::fbx {

/// Thrown for a file that cannot be read.
struct Fault {
    QString text;
    const char* at = nullptr; ///< Within the file's bytes.
};

struct Field {
    enum class Kind : quint8 { Number, Text, TextArray, BinaryArray, PackedArray };

    Kind kind = Kind::Number;
    char element = 0; ///< The letter of a binary array's type.
    qint64 whole = 0; ///< A number without its fraction, or an array's length.
    double real = 0;
    QByteArrayView bytes; ///< Of a text, or of an array as it is stored.
};

struct Record {
    QByteArrayView name;
    std::vector<Field> fields;
    std::vector<Record> children;

    /// The first of that name, or else an empty record.
    const Record& operator[](QByteArrayView child) const;
    explicit operator bool() const { return !name.isEmpty(); }

    /// Zero or empty where there is no such field.
    Field field(size_t index = 0) const { return index < fields.size() ? fields[index] : Field(); }
    QByteArrayView text(size_t index = 0) const { return field(index).bytes; }
    /// Those of its array, or else its fields. T is int, float or double.
    template <class T>
    std::vector<T> numbers() const;
    /// Whether its array is a binary one of floats.
    bool holdsFloats() const { return field().element == 'f'; }
};

bool isBinary(const QByteArray& bytes);
/// The file's records, as the children of the result.
Record readBinaryRecords(const QByteArray& bytes);
Record readTextRecords(const QByteArray& bytes);

/// 0 for what is no number, or too large.
qint64 wholeOf(double number);
/// The next of the numbers that commas and space set apart, which is taken from the text. Throws for another word.
double takeNumber(QByteArrayView& text);
/// Takes away the space, commas and comments that lead the text.
void skipGaps(QByteArrayView& text);
Fault cutOff(const char* at);
/// Throws if records nest too deep.
void checkDepth(int depth, const char* at);

} // namespace limn::fbx
