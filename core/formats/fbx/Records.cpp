#include "core/formats/fbx/Records.h"

#include "core/base/Diagnostic.h"
#include "core/base/Limits.h"

#include <QtEndian>

#include <algorithm>
#include <cmath>

namespace limn::fbx {
namespace {

template <class T, class Stored>
T converted(Stored number) {
    if constexpr (std::is_integral_v<T> && std::is_floating_point_v<Stored>)
        return T(wholeOf(number));
    else
        return T(number);
}

Fault damagedArray(const Record& record) {
    return {
        tr("the file is damaged: '%1' does not hold the numbers that it announces").arg(QString::fromUtf8(record.name)),
        record.name.data()};
}

template <class T, class Stored>
std::vector<T> binaryNumbers(const Record& record) {
    constexpr qint64 bestCompression = 1032; // of deflate
    const Field array = record.field();
    const qint64 size = array.whole * qint64(sizeof(Stored));
    QByteArray unpacked;
    QByteArrayView bytes = array.bytes;
    if (array.kind == Field::Kind::PackedArray && size > 0) {
        if (size > std::min<qint64>(bytes.size() * bestCompression, INT_MAX))
            throw damagedArray(record);
        const quint32 length = qToBigEndian(quint32(size));
        unpacked = qUncompress(QByteArray(reinterpret_cast<const char*>(&length), sizeof length).append(bytes));
        bytes = unpacked;
    }
    if (bytes.size() < size)
        throw damagedArray(record);
    std::vector<T> numbers(array.whole);
    for (size_t index = 0; index < numbers.size(); ++index)
        numbers[index] = converted<T>(qFromLittleEndian<Stored>(bytes.data() + index * sizeof(Stored)));
    return numbers;
}

} // namespace

const Record& Record::operator[](QByteArrayView child) const {
    static const Record none;
    const auto found = std::ranges::find(children, child, &Record::name);
    return found == children.end() ? none : *found;
}

template <class T>
std::vector<T> Record::numbers() const {
    switch (field().element) {
    case 'd':
        return binaryNumbers<T, double>(*this);
    case 'f':
        return binaryNumbers<T, float>(*this);
    case 'l':
        return binaryNumbers<T, qint64>(*this);
    case 'i':
        return binaryNumbers<T, qint32>(*this);
    default:
        break;
    }
    std::vector<T> found;
    if (field().kind == Field::Kind::TextArray) {
        QByteArrayView rest = text();
        for (skipGaps(rest); !rest.isEmpty(); skipGaps(rest))
            found.push_back(converted<T>(takeNumber(rest)));
    }
    for (const Field& each : fields)
        if (each.kind == Field::Kind::Number)
            found.push_back(converted<T>(each.real));
    return found;
}

template std::vector<int> Record::numbers() const;
template std::vector<float> Record::numbers() const;
template std::vector<double> Record::numbers() const;

qint64 wholeOf(double number) {
    return std::abs(number) < 9e18 ? qint64(number) : 0;
}

Fault cutOff(const char* at) {
    return {tr("the file is cut off: it holds less than it announces"), at};
}

void checkDepth(int depth, const char* at) {
    if (depth > limits::hierarchyDepth)
        throw Fault{tr("its records nest deeper than the limit of %1").arg(limits::hierarchyDepth), at};
}

} // namespace limn::fbx
