#include "tests/support/Suite.h"

int main(int argc, char** argv) {
    return limn::test::runSuite<QCoreApplication>(argc, argv);
}
