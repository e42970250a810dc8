#include "core/base/ProcessExit.h"
#include "tests/core/TrialJob.h"
#include "tests/support/Suite.h"

int main(int argc, char** argv) {
    if (argc == 3 && qstrcmp(argv[2], limn::test::trialJob.name) == 0) {
        limn::prepareProcess();
        limn::serveJobs(argc, argv, std::array{&limn::test::trialJob});
    }
    limn::exitProcess(limn::test::runSuite<QCoreApplication>(argc, argv));
}
