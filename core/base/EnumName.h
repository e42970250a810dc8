#pragma once

#include <QStringList>

#include <utility>

namespace limn {

/// C++20 has no reflection, but a function's signature spells its template argument out.
template <auto value>
QString enumeratorName() {
    const QString name = QString(__PRETTY_FUNCTION__).section("::", -1).remove(']');
    return name.left(1).toLower() + name.mid(1);
}

/// Of an enum that counts from 0 to at most 31, with a small first letter.
template <class Enum>
QString nameOf(Enum value) {
    static const QStringList names = []<int... numbers>(std::integer_sequence<int, numbers...>) {
        return QStringList{enumeratorName<Enum(numbers)>()...};
    }
    (std::make_integer_sequence<int, 32>());
    return names.value(int(value));
}

/// All the names of such an enum.
template <class Enum>
QStringList enumNames() {
    QStringList names;
    // A number that has no name is spelled as a cast.
    while (names.size() < 32 && !nameOf(Enum(names.size())).contains(')'))
        names << nameOf(Enum(names.size()));
    return names;
}

/// The same of an enum whose values are bits.
template <class Enum>
QStringList namesOf(QFlags<Enum> flags) {
    static const QStringList names = []<int... bits>(std::integer_sequence<int, bits...>) {
        return QStringList{enumeratorName<Enum(1U << bits)>()...};
    }
    (std::make_integer_sequence<int, 32>());
    QStringList set;
    for (int bit = 0; bit < names.size(); ++bit)
        if ((flags.toInt() >> bit & 1) != 0)
            set << names[bit];
    return set;
}

} // namespace limn
