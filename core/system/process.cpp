#include "core/system/process.h"

#include "core/system/confinement.h"
#include "core/value/text.h"

#include <QFileInfo>
#include <QProcess>
#include <QStandardPaths>

#include <csignal>

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace tfloupe {

std::string Invocation::commandLine() const {
    std::vector<std::string> words;
    words.reserve(environment.size() + 1 + arguments.size());
    for (const auto& [name, value] : environment)
        words.push_back(name + '=' + quoteShell(value));
    words.push_back(quoteShell(program));
    for (const std::string& argument : arguments)
        words.push_back(quoteShell(argument));
    return printable(joined(words, " "));
}

Result<ProcessOutput> runProcess(const Invocation& invocation, const Progress& progress, const OutputListener& listener,
                                 const OutputListener& errorListener) {
    constexpr int pollMilliseconds = 40;
    constexpr int graceMilliseconds = 10'000;

    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const auto& [name, value] : invocation.environment)
        environment.insert(QString::fromStdString(name), QString::fromStdString(value));
    QStringList arguments;
    for (const std::string& argument : invocation.arguments)
        arguments << QString::fromStdString(argument);

    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(QString::fromStdString(invocation.directory));
    std::optional<Confinement> confinement;
    if (!invocation.writableFolders.empty())
        confinement.emplace(invocation.writableFolders);
    process.setChildProcessModifier([&confinement, &invocation] {
        constexpr int cannotRun = 126;
        // In a group of its own, which a wrapper script shares with the program that it runs.
        setsid();
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        for (const int descriptor : invocation.inherited)
            fcntl(descriptor, F_SETFD, 0);
        if (confinement && !confinement->enter())
            _exit(cannotRun);
    });
    process.start(QString::fromStdString(invocation.program), arguments);
    if (!process.waitForStarted())
        return failure("Cannot run {}: {}.", printable(invocation.program), process.errorString().toStdString());
    const auto group = static_cast<pid_t>(process.processId());
    process.write(invocation.input.data(), std::ssize(invocation.input));
    process.closeWriteChannel();

    ProcessOutput output;
    const auto collect = [](std::string& stream, const QByteArray& chunk, const OutputListener& hearer) {
        stream.append(chunk.data(), chunk.size());
        if (hearer && !chunk.isEmpty())
            hearer(std::string_view(chunk.data(), chunk.size()));
    };
    do {
        if (progress.cancelled()) {
            killpg(group, SIGTERM);
            process.waitForFinished(graceMilliseconds);
            killpg(group, SIGKILL);
            process.waitForFinished();
            return cancellation();
        }
        process.waitForFinished(pollMilliseconds);
        collect(output.out, process.readAllStandardOutput(), listener);
        collect(output.err, process.readAllStandardError(), errorListener ? errorListener : listener);
    } while (process.state() != QProcess::NotRunning);

    if (process.exitStatus() == QProcess::CrashExit)
        return failure("{} crashed.", printable(invocation.program));
    output.exitCode = process.exitCode();
    return output;
}

std::optional<std::string> findProgram(const std::string& name) {
    const QString path = QStandardPaths::findExecutable(QString::fromStdString(name));
    return path.isEmpty() ? std::nullopt : std::optional(path.toStdString());
}

std::string installedPath(std::string_view relative) {
    // Asked for before there is a QCoreApplication.
    const QString bin = QFileInfo("/proc/self/exe").canonicalPath();
    return fmt::format("{}/{}", QFileInfo(bin).path().toStdString(), relative);
}

} // namespace tfloupe
