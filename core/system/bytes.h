#pragma once

#include "core/value/progress.h"
#include "core/value/result.h"

#include <memory>
#include <string_view>

namespace tfloupe {

/// A whole input in one buffer, with spare bytes after it for simdjson. A copy, not a mapping: users overwrite
/// a plan while it is open.
class Bytes {
public:
    using Shared = std::shared_ptr<const Bytes>;

    static Shared copyOf(std::string_view content);
    /// `-` is standard input.
    static Result<Shared> read(const std::string& path, const Progress& progress = {});
    /// UTF-8 with no byte-order mark, from whichever encoding the mark announces.
    static Shared asUtf8(Shared bytes);

    std::string_view view() const { return {data_.get(), size_}; }

private:
    struct Free {
        void operator()(char* data) const;
    };
    void reserve(std::size_t capacity);

    std::unique_ptr<char, Free> data_;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

/// How to name `path` in a message.
std::string inputName(const std::string& path);

} // namespace tfloupe
