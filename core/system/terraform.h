#pragma once

#include "core/system/process.h"

namespace tfloupe {

/// The user's `terraform` or `tofu`.
struct Terraform {
    enum class Product : std::uint8_t { Unknown, Terraform, OpenTofu };

    /// An absolute path.
    std::string program;

    /// In order: the program that `TFLOUPE_TERRAFORM` names; the product that initialised `directory`; `wroteInput`,
    /// the product that made the plan; whichever is on PATH.
    static Result<Terraform> find(const std::string& directory, Product wroteInput = Product::Unknown);

    /// `terraform` or `tofu`, for messages.
    std::string name() const;
    /// A run that asks no question and does not look for a newer release.
    Invocation invocation(std::string directory, std::vector<std::string> arguments) const;
};

/// Where `init` put the modules, providers and backend settings: `.terraform`, unless `TF_DATA_DIR` says otherwise.
std::string terraformDataDirectory(const std::string& directory);

} // namespace tfloupe
