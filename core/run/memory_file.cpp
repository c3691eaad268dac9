#include "core/run/memory_file.h"

#include <fmt/format.h>

#include <fcntl.h>
#include <linux/memfd.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace tfloupe {

MemoryFile::MemoryFile() {
    // A wrapper script may use the low numbers for files of its own.
    constexpr int lowestDescriptor = 200;
    // glibc 2.17 has no function for it.
    const auto made = static_cast<int>(syscall(SYS_memfd_create, "tfloupe", MFD_CLOEXEC));
    descriptor_ = fcntl(made, F_DUPFD_CLOEXEC, lowestDescriptor);
    close(made);
}

MemoryFile::~MemoryFile() {
    close(descriptor_);
}

std::string MemoryFile::path() const {
    return fmt::format("/proc/{}/fd/{}", getpid(), descriptor_);
}

std::string MemoryFile::inheritedPath() const {
    return fmt::format("/proc/self/fd/{}", descriptor_);
}

} // namespace tfloupe
