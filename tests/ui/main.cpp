#include "tests/support/Suite.h"

#include <QApplication>

int main(int argc, char** argv) {
    return limn::test::runSuite<QApplication>(argc, argv);
}
