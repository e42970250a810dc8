#include "core/base/Folders.h"
#include "core/base/ProcessExit.h"
#include "tests/ui/Editor.h"
#include "ui/common/Theme.h"

#include <QApplication>

namespace {

struct ThemedApplication : QApplication {
    ThemedApplication(int& argc, char** argv) : QApplication(argc, argv) { limn::applyTheme(); }
};

} // namespace

int main(int argc, char** argv) {
    limn::prepareApplication();
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    if (argc == 3 && qstrcmp(argv[1], limn::test::victimFlag) == 0) {
        const ThemedApplication application(argc, argv);
        limn::nameApplication();
        return limn::test::editUntilKilled(QString::fromLocal8Bit(argv[2]));
    }
    limn::exitProcess(limn::test::runSuite<ThemedApplication>(argc, argv));
}
