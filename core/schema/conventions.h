#pragma once

#include <array>
#include <string_view>

/// What holds across a whole provider, and that no schema says.
namespace tfloupe::conventions {

/// The provider fills `copy` from `original`, perhaps with defaults merged in, and drops its sensitivity.
struct Echo {
    std::string_view typePrefix;
    std::string_view original;
    std::string_view copy;
};

inline constexpr std::array echoes{
    Echo{"aws_", "tags", "tags_all"},
    Echo{"google_", "labels", "terraform_labels"},
    Echo{"google_", "labels", "effective_labels"},
    Echo{"google_", "annotations", "effective_annotations"},
    Echo{"terraform_data", "input", "output"},
};

/// Members that name the element they are in, best first.
inline constexpr std::array<std::string_view, 12> identityNames{
    "name", "Name", "key", "Key", "Sid", "sid", "id", "Id", "rule_no", "device_name", "path", "priority"};

inline constexpr std::string_view writeOnlySuffix = "_wo";

/// A provider that is built from the same code as `original`, with the same types and a few more attributes.
struct Edition {
    std::string_view source;
    std::string_view original;
};

inline constexpr std::array editions{Edition{"hashicorp/google-beta", "hashicorp/google"}};

/// The provider that is generated from CloudFormation's resource schemas.
inline constexpr std::string_view cloudControlProvider = "hashicorp/awscc";
inline constexpr std::string_view cloudControlPrefix = "awscc_";

} // namespace tfloupe::conventions
