#pragma once

#include <QProcessEnvironment>

// What differs between operating systems. PlatformLinux.cpp and PlatformWindows.cpp each define all of it.

namespace limn {

/// Readies the standard streams and signals.
void prepareProcess();
/// The words of the command line, in any script, before there is an application object to ask.
QStringList programArguments(int argc, char** argv);
/// A path that starts this very program, even if its file has since been replaced.
QString ownProgram();

/// For a process that allocates much and ends soon.
QProcessEnvironment workerEnvironment();
/// Ties this process's life to its parent's, and returns a descriptor for the real standard output. Whatever a
/// library prints from then on goes to standard error.
int becomeWorker();
/// Ends a worker with `overdueStatus` once it has used this much processor time in all. Unlike a clock, that does not
/// run on while the machine is busy or asleep.
void limitProcessorTime(qint64 seconds);
/// The same, counted from now.
void allowProcessorTime(qint64 seconds);
constexpr int overdueStatus = 75;
/// Makes a worker's allocations fail once it has grown by this much.
void allowMemory(qint64 bytes);

/// Makes the allocator hold on to some tens of MiB that were freed, rather than give them back to the system.
void keepFreedMemory();
/// Gives back what every thread has freed. One thread's allocator would otherwise keep it from the others.
void releaseFreedMemory();
/// The most memory that this process has held.
double peakMebibytes();

/// The other computer that using this path would contact, in lower case. Empty if there is none.
QString serverOf(const QString& path);
/// With links followed, as far as the path exists.
QString realPath(const QString& path);
/// An absolute path in the letter case that its files have, on a system that finds them in any.
QString spelledAsOnDisk(const QString& path);
/// Where to write a file's new content. If that is another place, `moveOver` then brings it to the file's.
QString savingPlace(const QString& path);
/// Puts a file in another's place in one step, or leaves both as they are. Returns why it failed, or else nothing.
QString moveOver(const QString& from, const QString& to);
/// Whether another program has the file open for writing, on a system that tells.
bool isBeingWritten(const QString& path);

} // namespace limn
