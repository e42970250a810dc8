#include "tests/support/Suite.h"

#include "core/base/Folders.h"

#include <QTest>

#include <map>

namespace limn::test {
namespace {

auto& registry() {
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> tests;
    return tests;
}

} // namespace

bool registerTest(const char* name, std::function<std::unique_ptr<QObject>()> make) noexcept {
    return registry().emplace(name, std::move(make)).second;
}

int runRegistered(QStringList arguments) {
    const QString wanted = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    if (!wanted.isEmpty() && !registry().contains(wanted))
        qFatal("There is no test class %s", qPrintable(wanted));
    int failures = 0;
    for (const auto& [name, make] : registry())
        if (wanted.isEmpty() || name == wanted)
            failures += QTest::qExec(make().get(), arguments);
    return failures > 0 ? 1 : 0;
}

void useHome(const QString& home) {
    qputenv("LIMN_HOME", home.toLocal8Bit());
    qputenv("XDG_CONFIG_HOME", home.toLocal8Bit()); // Qt's file dialog has settings of its own
    nameApplication();
}

} // namespace limn::test
