#include "tests/core/TrialJob.h"
#include "tests/support/Suite.h"

int main(int argc, char** argv) {
    limn::prepareProcess();
    limn::serveJobs(argc, argv, std::array{&limn::test::trialJob});
    return limn::test::runSuite<QCoreApplication>(argc, argv);
}
