#pragma once

#include "core/base/Diagnostic.h"

#include <QTest>
#include <glm/glm.hpp>

/// These print what was found when they fail.
#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const QString found = (text);                                                                                  \
        QVERIFY2(found.contains(part), qPrintable(found));                                                             \
    } while (false)
/// Ends the test on Windows, where a link takes a privilege, and which Wine does not give at all.
#ifdef Q_OS_WIN
#define MAKE_LINK(target, place)                                                                                       \
    do {                                                                                                               \
        if (!QFile::exists(place))                                                                                     \
            QSKIP(qPrintable("This needs a link to " + QString(target)));                                              \
    } while (false)
#else
#define MAKE_LINK(target, place) QVERIFY(QFile::link(target, place))
#endif
#define VERIFY_SAYS(diagnostics, part) VERIFY_CONTAINS((diagnostics).toString(), part)
#define VERIFY_SILENT(diagnostics) QCOMPARE((diagnostics).toString(), QString())
#define COMPARE_NEAR(actual, ...) QCOMPARE(limn::test::rounded(actual), limn::test::rounded(__VA_ARGS__))

namespace limn::test {

/// To three decimals.
template <int Length, class Number>
QString rounded(const glm::vec<Length, Number>& vector) {
    QStringList numbers;
    for (int i = 0; i < Length; ++i)
        numbers << QString::number(double(qRound64(vector[i] * 1000.0)) / 1000, 'f', 3);
    return numbers.join(", ");
}

} // namespace limn::test
