#include "core/base/ProcessExit.h"
#include "tests/support/Suite.h"

int main(int argc, char** argv) {
    limn::exitProcess(limn::test::runSuite<QCoreApplication>(argc, argv));
}
