#pragma once

#include <string>

namespace tfloupe {

/// A file that is in no folder and on no disk, for a plan or its variables.
class MemoryFile {
public:
    MemoryFile();
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile();

    /// The user's other programs can open this while it lives, unless they are confined.
    std::string path() const;
    /// For a program that inherits `descriptor`, confined or not.
    std::string inheritedPath() const;
    int descriptor() const { return descriptor_; }

private:
    int descriptor_;
};

} // namespace tfloupe
