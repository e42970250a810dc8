#pragma once

#include <QProcessEnvironment>

// All that is particular to the operating system.

namespace limn {

/// A path that starts this very program, even if its file has since been replaced.
QString ownProgram();
/// For a process that allocates much and ends soon.
QProcessEnvironment workerEnvironment();
/// Ties this process's life to its parent's, and returns a descriptor for the real standard output. Whatever a
/// library prints from then on goes to standard error.
int becomeWorker();
/// Ends this process with `overdueStatus` once it has used this much processor time in all. Unlike a clock, that
/// does not run on while the machine is busy or asleep.
void limitProcessorTime(qint64 seconds);
/// The same, counted from now.
void allowProcessorTime(qint64 seconds);
constexpr int overdueStatus = 3;
/// Makes allocations fail once this process has grown by this much.
void allowMemory(qint64 bytes);
/// Makes a write beyond the user's file size limit fail like one to a full disk, rather than end the program.
void surviveFileSizeLimit();
/// Makes the allocator hold on to some tens of MiB that were freed, rather than give them back to the system.
void keepFreedMemory();
/// Gives back what every thread has freed. One thread's allocator would otherwise keep it from the others.
void releaseFreedMemory();
/// The most memory that this process has held.
double peakMebibytes();

} // namespace limn
