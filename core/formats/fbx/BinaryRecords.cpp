#include "core/base/Diagnostic.h"
#include "core/formats/fbx/Records.h"

#include <QtEndian>

namespace limn::fbx {
namespace {

class BinaryReader {
public:
    explicit BinaryReader(const QByteArray& bytes) : m_bytes(bytes) {}

    Record read() {
        constexpr qint64 magicBytes = 23;
        constexpr quint32 firstWideVersion = 7500;
        if (take(magicBytes).back() == 1)
            throw Fault{tr("it is a big-endian FBX, which Limn does not read: export it again")};
        m_isWide = number<quint32>() >= firstWideVersion;
        Record file;
        while (addRecord(file, 0)) {
        }
        return file;
    }

private:
    static Fault damaged() { return {tr("the file is damaged: its records do not fit together")}; }

    QByteArrayView take(qint64 count) {
        if (count > m_bytes.size() - m_at)
            throw cutOff(nullptr);
        return m_bytes.sliced(std::exchange(m_at, m_at + count), count);
    }

    template <class T>
    T number() {
        return qFromLittleEndian<T>(take(sizeof(T)).data());
    }

    quint64 word() { return m_isWide ? number<quint64>() : number<quint32>(); }

    static Field wholeField(qint64 value) { return {.whole = value, .real = double(value)}; }
    static Field realField(double value) { return {.whole = wholeOf(value), .real = value}; }

    Field field() {
        const char type = take(1)[0];
        switch (type) {
        case 'B':
        case 'C':
        case 'Z':
            return wholeField(number<quint8>());
        case 'Y':
            return wholeField(number<qint16>());
        case 'I':
            return wholeField(number<qint32>());
        case 'L':
            return wholeField(number<qint64>());
        case 'F':
            return realField(number<float>());
        case 'D':
            return realField(number<double>());
        case 'S':
        case 'R':
            return {.kind = Field::Kind::Text, .bytes = take(number<quint32>())};
        default:
            break;
        }
        if (!QByteArrayView("bcdfil").contains(type))
            throw damaged();
        const qint64 count = number<quint32>();
        const Field::Kind kind = number<quint32>() == 0 ? Field::Kind::BinaryArray : Field::Kind::PackedArray;
        return {.kind = kind, .element = type, .whole = count, .bytes = take(number<quint32>())};
    }

    /// False at the empty record that ends a list.
    bool addRecord(Record& parent, int depth) {
        const quint64 end = word();
        const quint64 fields = word();
        word(); // the bytes of the fields
        const QByteArrayView name = take(number<quint8>());
        if (end == 0)
            return false;
        if (end > quint64(m_bytes.size()))
            throw cutOff(nullptr);
        checkDepth(depth, nullptr);
        Record& record = parent.children.emplace_back(Record{name});
        for (quint64 index = 0; index < fields; ++index)
            record.fields.push_back(field());
        while (m_at < qint64(end) && addRecord(record, depth + 1)) {
        }
        if (m_at > qint64(end))
            throw damaged();
        m_at = qint64(end);
        return true;
    }

    QByteArrayView m_bytes;
    qint64 m_at = 0;
    bool m_isWide = false;
};

} // namespace

bool isBinary(const QByteArray& bytes) {
    return bytes.startsWith("Kaydara FBX Binary");
}

Record readBinaryRecords(const QByteArray& bytes) {
    return BinaryReader(bytes).read();
}

} // namespace limn::fbx
