#include "tests/fuzz/exercise.h"

// Any bytes, from recognition through to the diff.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace tfloupe;
    fuzz::exercise(readInput(Bytes::copyOf(fuzz::textOf(data, size)), "fuzzed"));
    return 0;
}
