#pragma once

#include <mutex>
#include <optional>

namespace tfloupe {

/// A part of an immutable object that is worked out on first use, from any thread.
template <class T>
class Lazy {
public:
    template <class Compute>
    const T& get(Compute compute) const {
        std::call_once(once_, [&] { value_.emplace(compute()); });
        return *value_;
    }

private:
    mutable std::once_flag once_;
    mutable std::optional<T> value_;
};

} // namespace tfloupe
