#pragma once

#include "core/run/memory_file.h"
#include "core/value/progress.h"
#include "core/value/result.h"

#include <filesystem>
#include <list>
#include <memory>
#include <set>

class QLockFile;

namespace tfloupe {

/// A private stand-in for the file system, in which a program can run without touching the user's files. Chosen
/// folders are copied to their own path below it, so a relative path leads where it did. It is deleted with this
/// object.
class ScratchCopy {
public:
    using File = std::filesystem::path;

    /// What stands for all that is not copied.
    enum class Rest : std::uint8_t {
        Linked, ///< Only for a program that is confined, since it could write through a link.
        LeftOut,
    };

    /// Past these, files are not copied.
    static constexpr std::uintmax_t mostCopiedBytes = std::uintmax_t{512} << 20;
    static constexpr std::size_t mostCopiedFiles = 20'000;

    /// A name for a new copy, in the temporary folder. Nothing is created.
    static File newPlace();
    /// Where `original`, an absolute path, appears in the copy at `place`.
    static File mirrored(const File& place, const File& original);

    /// For the program's own temporary files.
    static File temporaryFolder(const File& place) { return place / "tmp"; }

    /// Readable by the user alone. Also deletes the copies that a killed tfloupe left.
    static Result<std::unique_ptr<ScratchCopy>> create(File place, Rest rest);
    ScratchCopy(const ScratchCopy&) = delete;
    ScratchCopy& operator=(const ScratchCopy&) = delete;
    ~ScratchCopy();

    /// Copies files and folders, the shallow before the deep. Below them, a name or path in `skipped` is not
    /// copied, and what lies at one of `linkedPaths` is always a link.
    Result<void> copy(const std::vector<File>& originals, const std::set<File>& skipped,
                      const std::set<File>& linkedPaths, const Progress& progress);
    /// Copies what `path`, a path in the copy, leads to through a link, so that it can be written. Returns whether that
    /// changed anything.
    Result<bool> makeWritable(const File& path);
    /// Gives the copy of a file other content, or makes one that is not there.
    Result<void> replace(const File& original, std::string_view content);
    /// A file beside the copy that is only in memory, for a program that inherits `descriptors`.
    Result<void> addInMemory(const File& name, std::string_view content = {});
    std::vector<int> descriptors() const;
    /// Some files were past the limits, and are not linked either.
    bool lacksFiles() const { return partial_ && rest_ == Rest::LeftOut; }

private:
    ScratchCopy(File place, Rest rest);
    void openFolder(const File& folder);
    void copyFile(const File& original);

    File place_;
    Rest rest_;
    std::unique_ptr<QLockFile> inUse_;
    std::list<MemoryFile> inMemory_;
    std::set<File> opened_;
    std::uintmax_t bytes_ = 0;
    std::size_t files_ = 0;
    bool partial_ = false;
};

} // namespace tfloupe
