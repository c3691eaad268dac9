#pragma once

#include "core/value/progress.h"
#include "core/value/result.h"

#include <map>
#include <optional>
#include <vector>

namespace tfloupe {

/// A program and its arguments. No shell reads them.
struct Invocation {
    std::string program;
    std::vector<std::string> arguments;
    std::string directory;
    /// Set on top of our own environment.
    std::map<std::string, std::string> environment;
    std::string input;
    /// Unless empty, the program and all that it starts can write nowhere else. Needs `Confinement::isAvailable`.
    std::vector<std::string> writableFolders;
    /// Our descriptors that it has too, under the same numbers.
    std::vector<int> inherited;

    /// As the user would type it, to show before it runs.
    std::string commandLine() const;
};

struct ProcessOutput {
    int exitCode = 0;
    std::string out;
    std::string err;
};

using OutputListener = std::function<void(std::string_view chunk)>;

/// Blocks until the program ends, so call it off the UI thread. Cancelling asks the program and all that it
/// started to stop, then kills them. It is asked to stop too if we are killed.
/// `listener` hears both streams as they come, unless there is an `errorListener` for standard error.
Result<ProcessOutput> runProcess(const Invocation& invocation, const Progress& progress = {},
                                 const OutputListener& listener = {}, const OutputListener& errorListener = {});

/// The program's path, if it is on PATH.
std::optional<std::string> findProgram(const std::string& name);

/// A file that may have come with this program, by its path from the folder above `bin`.
std::string installedPath(std::string_view relative);

} // namespace tfloupe
