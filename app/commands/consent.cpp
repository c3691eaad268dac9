#include "app/commands/consent.h"

#include "core/value/text.h"

#include <csignal>
#include <iostream>

#ifdef Q_OS_WIN
#include <io.h>
#else
#include <unistd.h>
#endif

namespace tfloupe {
namespace {

volatile std::sig_atomic_t wasInterrupted = 0;

} // namespace

Result<void> askToRun(const Call& call, const std::vector<Prose>& description,
                      const std::vector<Invocation>& commands) {
    for (const Prose& sentence : description)
        Call::remark(sentence.plain() + '\n');
    for (const Invocation& command : commands)
        Call::remark("  " + command.commandLine() + '\n');
    if (call.isSet("run"))
        return {};
    if (isatty(fileno(stdin)) == 0)
        return failure("Nothing was run, as there is no terminal to ask on. Add --run to agree.");
    Call::remark("Run this? [y/N] ");
    std::string answer;
    std::getline(std::cin, answer);
    answer = asciiLower(trimmed(answer));
    if (answer != "y" && answer != "yes")
        return failure("Nothing was run.");
    return {};
}

Progress cancelledByInterrupt() {
    for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, [](int) { wasInterrupted = 1; });
    return {.isCancelled = [] { return wasInterrupted != 0; }};
}

void remarkLine(const std::string& line) {
    Call::remark("  | " + line + '\n');
}

} // namespace tfloupe
